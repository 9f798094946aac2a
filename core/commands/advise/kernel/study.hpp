// All that is known of a user's kernel. The workers that measure it inherit this.
#pragma once

#include <map>

#include "commands/advise/kernel/running.hpp"
#include "commands/advise/kernel/source/difference.hpp"

namespace texbench::own {

// What the survey found. It comes back from the worker as it lies in memory.
struct Findings {
  struct OfTexture {
    std::uint64_t reads, outside, differing, touched_bytes;
    std::array<bool, 3> at_centres;
    unsigned calls, types;
    std::array<float, 3> differs_at;
  };
  struct OfArray {
    bool is_changed, is_overrun;
    double unwritten_share, range;
    Difference between_runs;
  };

  std::array<OfTexture, most_arrays> textures;
  std::array<OfArray, most_arrays> arrays;
  bool needs_restoring;  // a pass takes another time when it starts from the last one's outputs
  double restoring_ns;
};

// The name of a way for each texture.
using Choice = std::vector<std::string>;

struct Study {
  Launch launch;
  std::string hash;  // of the source and the launch
  std::filesystem::path scratch;
  Built watching;
  Findings findings{};
  std::vector<Reading> readings;
  std::vector<std::vector<Way>> ways;  // of each texture
  std::map<Choice, Built> built;
  bool keeps_exact_outputs = false;

  [[nodiscard]] Plan plan_for(const Choice& choice) const;
  // This way wherever a texture has it, and otherwise as written.
  [[nodiscard]] Choice everywhere(const std::string& way) const;
  // Those that the kernel changes.
  [[nodiscard]] std::vector<std::size_t> outputs() const;
  [[nodiscard]] Numbers numbers(std::size_t array, std::string_view bytes) const;

  [[nodiscard]] std::filesystem::path findings_file() const { return scratch / "findings"; }
  [[nodiscard]] std::filesystem::path exact_file(std::size_t array) const {
    return scratch / ("exact" + std::to_string(array));
  }
};

// The C interface has no room for a benchmark's own data, and a process studies one kernel.
Study& the_study();

}  // namespace texbench::own
