#include "table/table.hpp"

#include "support/error.hpp"

namespace texbench {

Table read_table(const std::filesystem::path& file) { throw InputError(file.string() + ": unknown kind of file."); }

}  // namespace texbench
