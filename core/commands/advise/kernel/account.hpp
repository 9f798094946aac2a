// What the survey's findings mean, for the contest and for the user.
#pragma once

#include "commands/advise/kernel/study.hpp"
#include "support/json_fwd.hpp"

namespace texbench::own {

// Throws InputError if they show that the launch file doesn't suit the kernel, or that no output could be checked.
void check_findings(const Study& study, const std::string& launch_label);

// `has_unseen_reads` if some texture instruction is none of CUDA's functions.
std::vector<Reading> readings_of(const Study& study, bool has_unseen_reads);

std::vector<std::string> findings_text(const Study& study);
Json findings_json(const Study& study);

}  // namespace texbench::own
