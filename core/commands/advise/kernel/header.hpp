// The header that turns the texture reads of an unchanged file into others.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands/advise/kernel/users_source.hpp"
#include "commands/advise/kernel/ways.hpp"

namespace texbench::own {

// A way for each of a launch's textures.
struct Plan {
  std::vector<const Way*> ways;
  std::span<const Reading> readings;
};

struct Redirection {
  std::string device_code;          // empty if only handles differ
  std::vector<std::uint64_t> tags;  // to add to each texture's handle
};

Redirection redirection_for(const Launch& launch, const Plan& plan, const Declaration& kernel);

// With `create`, `upload`, `argument` and `destroy` for each texture, as a user gets it.
std::string whole_header(const Launch& launch, const Plan& plan, const Declaration& kernel);

inline constexpr auto watches_name = "texbench_watches";
// Leaves the reads as they are, and fills in a Watch for each texture. `loads` has the exact way of those that have
// one.
std::string watching_header(const Launch& launch, std::span<const Way* const> loads);

}  // namespace texbench::own
