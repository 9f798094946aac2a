// A contender as a program that plain nvcc builds.
#pragma once

#include "commands/advise/kernel/study.hpp"
#include "commands/advise/kernel/users_source.hpp"

namespace texbench::own {

struct Measured {
  Dim3 block;
  bool is_cold;
  std::optional<double> max_error;  // nothing if it was not run, and then there are no exact outputs either
};

// By name: redirect.cuh, main.cu and its data, and the user's files in the folder `source`.
std::map<std::string, std::string> program_files(const Study& study, const UsersSource& source, const Choice& choice,
                                                 const Measured& measured, const char* standard_option);

}  // namespace texbench::own
