// A .npy file that a launch file names. Members throw InputError.
#pragma once

#include "arrays/npy_header.hpp"
#include "commands/advise/kernel/launch.hpp"
#include "commands/sample/field.hpp"

namespace texbench::own {

class DataFile {
 public:
  // Also notes it among the launch's files.
  DataFile(const Field& name, const std::filesystem::path& folder, Launch& launch);
  DataFile(const DataFile&) = delete;
  DataFile& operator=(const DataFile&) = delete;
  ~DataFile() = default;

  // Its shape, x first and without the axis of the channels.
  [[nodiscard]] std::vector<std::int64_t> sides(int channels) const;

  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] std::string numbers(char kind, std::size_t bytes) const;
  // Refuses another shape.
  [[nodiscard]] std::string numbers(const Element& element, Extent extent) const;

 private:
  std::string label_, content_;
  NpyHeader header_;
};

}  // namespace texbench::own
