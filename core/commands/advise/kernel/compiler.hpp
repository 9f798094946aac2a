// Compiles a user's file, unchanged, between two texts of ours: by nvcc, or where that won't do, by NVRTC.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "commands/advise/kernel/users_source.hpp"
#include "kernels/nvrtc.hpp"

namespace texbench::own {

struct Wrapping {
  std::string before, after;
  bool few_registers = false;  // so that a block of any size can run
};

struct Compiled {
  std::string ptx, image;
  std::string error;  // the compiler's first messages, if it refused
};

// A folder that is deleted with its owner.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

class Compiler {
 public:
  Compiler(const UsersSource& source, int architecture);

  // Also settles which compiler, and which standard, the later ones get. Throws DeviceError if there is none.
  Compiled compile_first(const Wrapping& wrapping);
  // Side by side.
  std::vector<Compiled> compile(std::span<const Wrapping> wrappings);

  // The symbols that the host code of main.cu, among these files, needs from others. Only nvcc can tell.
  [[nodiscard]] std::set<std::string> undefined_in(const std::map<std::string, std::string>& files) const;

  [[nodiscard]] std::string name() const { return nvcc_.empty() ? "NVRTC" : "nvcc"; }
  [[nodiscard]] const char* standard_option() const { return standard_; }
  [[nodiscard]] const std::filesystem::path& scratch() const { return scratch_.path(); }

 private:
  [[nodiscard]] std::string text_of(const Wrapping& wrapping) const;
  [[nodiscard]] std::string first_messages(const std::string& log) const;
  [[nodiscard]] Compiled by_nvcc(const Wrapping& wrapping, std::size_t number) const;
  [[nodiscard]] Compiled by_nvrtc(const Wrapping& wrapping) const;
  [[nodiscard]] std::vector<Compiled> by_nvrtc_in_children(std::span<const Wrapping> wrappings) const;

  const UsersSource& source_;
  int architecture_;
  Scratch scratch_;
  std::string nvcc_;
  const char* standard_ = "-std=c++20";
  std::unique_ptr<const Nvrtc> nvrtc_;
  std::size_t count_ = 0;
};

}  // namespace texbench::own
