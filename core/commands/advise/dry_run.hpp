// `advise --dry-run`: the contenders of a job, compiled and not measured.
#pragma once

#include <span>
#include <string>

#include "commands/advise/contest.hpp"
#include "commands/advise/handover.hpp"

namespace texbench::advise {

// Prints the contenders, and tells the user all else. False if there is none, or if one will fail.
// What it emits is a kernel's first variant.
bool dry_run(const Contest& contest, std::span<const std::string> architectures, bool as_json,
             const Emitting& emitting);

}  // namespace texbench::advise
