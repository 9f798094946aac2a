// A user's file of numbers, .npy or CSV.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace texbench {

struct Table {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<double> values;  // row after row
  std::string hash;            // of the numbers, however they were saved
};

// Throws InputError, naming the row and the cause.
Table read_table(const std::filesystem::path& file);

}  // namespace texbench
