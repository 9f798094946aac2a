// The files that cases name.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "arrays/account.hpp"
#include "config/parameter.hpp"
#include "config/sweep.hpp"

namespace texbench {

// The text after `KEY=` by which --set gives these files to one table parameter, whatever their names hold.
std::string table_setting(std::span<const std::string> paths);

// The files in a table parameter's value: one, or for coordinates one for each axis, as in "map_x.npy+map_y.npy".
// Relative ones start at `folder`, and are returned without it. Throws InputError if there are two ways to part it.
std::vector<std::filesystem::path> files_in(const texbench_param& param, const std::string& value,
                                            const std::filesystem::path& folder);

// The value with each absolute path cut down to its name.
std::string without_absolute_paths(const texbench_param& param, const std::string& value);

// A file of coordinates knows the data's size better than a default does: an `extent` that nobody set becomes auto.
Values with_implied_extent(const Sweep& sweep, Values params);

// `params` as a case holds them: a file by its name alone, and nothing about how to read a file that isn't there.
Values with_file_names(const Sweep& sweep, Values params);

// The parameters that say how to read a file, where the sweep gives them but names no file.
std::vector<const Swept*> idle_file_options(const Sweep& sweep);

// Reads each file once for each way to read it.
class Tables {
 public:
  // Gives the case its tables and their accounts. `written` has the files' paths. Throws InputError for a bad file, or
  // for two of one name, whose cases could not be told apart.
  void attach(Case& subject, const Sweep& sweep, const Values& written);

  // One for each table and use, in the order of the cases.
  [[nodiscard]] const std::vector<std::shared_ptr<const Account>>& accounts() const { return accounts_; }

 private:
  struct Known {
    std::string name;
    TableOptions options;
    std::shared_ptr<const Table> table;
    std::vector<std::pair<TableUse, std::shared_ptr<const Account>>> uses{};
  };

  Known& known_table(const std::string& name, std::span<const std::filesystem::path> files,
                     const TableOptions& options);

  std::vector<Known> known_;
  std::vector<std::shared_ptr<const Account>> accounts_;
};

}  // namespace texbench
