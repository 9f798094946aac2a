// From a value in a launch file to the bytes that a kernel gets, and the arrays and textures behind them.
#pragma once

#include "commands/advise/kernel/launch.hpp"
#include "commands/advise/kernel/signature.hpp"
#include "commands/sample/field.hpp"

namespace texbench::own {

Extent extent_in(const Field& field);

// Members throw InputError.
class ValueReader {
 public:
  // Adds to `launch`. Files are relative to `folder`.
  ValueReader(Launch& launch, std::filesystem::path folder) : launch_(launch), folder_(std::move(folder)) {}

  Blob read(const Field& field, const Type& type, const std::string& name);

 private:
  // Each appends, aligned as a member of a struct is.
  void add_members(Blob& blob, const Field& field, const Type& type, const std::string& name);
  void add_array(Blob& blob, const Field& field, const Type& type, const std::string& name);
  void add_texture(Blob& blob, const Field& field, const std::string& name);

  Launch& launch_;
  std::filesystem::path folder_;
};

}  // namespace texbench::own
