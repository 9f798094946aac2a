// The winner as source: the set-up that advice prints, and the program that --emit writes.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "commands/advise/contest.hpp"

namespace texbench::advise {

struct Emitting {
  std::filesystem::path folder;  // empty for none
  std::string pick;              // empty for the winner
  bool replace = false;
  std::vector<std::filesystem::path> inputs;  // never to be replaced
};

struct Candidate {
  const Row* row;
  std::string label;
};

// Empty if there is none for this way to read.
std::string code_of(const Contest& contest, const Row& row, const DeviceInfo& device);

bool can_emit(const Contest& contest);
// Throws InputError for what can be known before anything is measured.
void check_emitting(const Emitting& emitting);
// `candidates` have the best first, and `winner` may be null. Throws InputError.
void emit(const Contest& contest, std::span<const Candidate> candidates, const Row* winner, const DeviceInfo& device,
          const Emitting& emitting);

}  // namespace texbench::advise
