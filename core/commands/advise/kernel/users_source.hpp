// A user's .cu file, and the headers of theirs that it includes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace texbench::own {

// A __global__ function, as its file spells it.
struct Declaration {
  std::string name;                     // without its namespace
  std::vector<std::string> parameters;  // "const float* input"
  bool is_template = false;
  std::vector<std::string> template_parameters{};
  bool has_defaults = false;  // `parameters` lack them
};

// "input" of "const float* input", or nothing if the parameter has no name.
std::string name_in(const std::string& parameter);

class UsersSource {
 public:
  struct File {
    std::filesystem::path path;
    std::string text;
    std::string flat_name;  // unlike the others'
  };

  // `defines` are as after -D. Throws InputError.
  UsersSource(const std::filesystem::path& file, std::span<const std::string> include_folders,
              std::span<const std::string> defines);

  // The user's own comes first.
  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  // Where headers are looked for, starting with the file's own folder.
  [[nodiscard]] const std::vector<std::filesystem::path>& folders() const { return folders_; }
  // Whether a header of that folder is included in angle brackets. If not, the folder must hide no system header.
  [[nodiscard]] bool needs_own_folder() const { return needs_own_folder_; }
  [[nodiscard]] const std::string& defines() const { return defines_; }  // as #define lines

  // By flat name, each including the others by theirs, so that they compile side by side with no -I.
  [[nodiscard]] std::map<std::string, std::string> flattened() const;

  // From the text alone, so a macro may hide one.
  [[nodiscard]] std::vector<Declaration> declarations() const;
  // Of a name such as "ns::render<4>". It has no parameters if the text doesn't show them.
  [[nodiscard]] Declaration declaration_of(const std::string& kernel) const;

 private:
  void add(const std::filesystem::path& file);
  // Empty for a header that is not the user's.
  [[nodiscard]] std::filesystem::path included_by(std::string_view line, const std::filesystem::path& from,
                                                  std::size_t most_places = SIZE_MAX) const;

  std::vector<File> files_;
  std::vector<std::filesystem::path> folders_;
  std::string defines_;
  bool needs_own_folder_ = false;
};

}  // namespace texbench::own
