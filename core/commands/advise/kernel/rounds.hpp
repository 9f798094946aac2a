// Which ways to try together. Each texture is first changed alone, and then the best of each are joined.
#pragma once

#include <set>

#include "commands/advise/advice.hpp"
#include "commands/advise/kernel/study.hpp"

namespace texbench::own {

// What --set asks for.
struct Limits {
  std::map<std::string, std::set<std::string>> ways;  // of some textures; as written always stays
  std::string cache = "warm";
};

// Throws InputError.
Limits limits_in(std::span<const std::string> overrides, const Study& study);

std::vector<Choice> first_round(const Study& study, const Limits& limits);
bool needs_second_round(const Study& study);
std::vector<Choice> second_round(const Study& study, const Result& first, const advise::Job& job,
                                 const advise::Needs& needs);

}  // namespace texbench::own
