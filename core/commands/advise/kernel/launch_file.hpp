// Reads a launch file. Everything here throws InputError.
#pragma once

#include "commands/advise/kernel/launch.hpp"
#include "commands/advise/kernel/signature.hpp"
#include "support/json.hpp"

namespace texbench::own {

class LaunchFile {
 public:
  explicit LaunchFile(std::filesystem::path file);

  // The kernel and the constants. The compiler must give their types before the rest can be read.
  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] std::string text() const { return json_text(json_); }

  // `ptx` is of wrapping_with_types(names()).
  [[nodiscard]] Launch read(const std::string& ptx, const Declaration& declaration) const;

 private:
  std::filesystem::path file_;
  std::string label_;
  Json json_;
  Names names_;
};

// Whether it may stand in source text as the name of a kernel or a variable, and can be nothing more.
bool is_name(const std::string& text);

}  // namespace texbench::own
