// Runs a user's kernel as written, to learn what it reads and writes.
#pragma once

#include "commands/advise/kernel/study.hpp"

namespace texbench::own {

// In a worker.
Findings survey(const Host& host, const Study& study);

}  // namespace texbench::own
