// The files that cases name.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "config/parameter.hpp"
#include "config/sweep.hpp"

namespace texbench {

// `params` with each file's path cut down to its name.
Values without_folders(const Sweep& sweep, Values params);

// Reads each file once.
class Tables {
 public:
  // By parameter. Throws InputError for a bad file, or for two of one name, whose cases could not be told apart.
  std::map<std::string, std::shared_ptr<const Table>> of(const Sweep& sweep, const Values& params);

 private:
  struct Known {
    std::filesystem::path file;
    std::shared_ptr<const Table> table;
  };
  std::map<std::string, Known> by_name_;
};

}  // namespace texbench
