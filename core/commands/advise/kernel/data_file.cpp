#include "commands/advise/kernel/data_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arrays/npy.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace texbench::own {

DataFile::DataFile(const Field& name, const std::filesystem::path& folder, Launch& launch) {
  constexpr std::size_t max_data_bytes = std::size_t{32} << 30U;
  if (!name.json.is_string()) name.expect("the name of a .npy file");
  const std::filesystem::path& file = launch.files.emplace_back(folder / name.json.get<std::string>());
  label_ = printable(file.string());
  content_ = read_file(file, max_data_bytes);
  if (!is_npy(content_)) name.refuse(label_ + " is no .npy file. Save the array with numpy.save.");
  header_ = parse_npy_header(content_, label_, true);
}

std::vector<std::int64_t> DataFile::sides(int channels) const {
  std::vector<std::int64_t> sides(header_.shape.rbegin(), header_.shape.rend());
  if (channels == 1) return sides;
  if (sides.size() < 2 || sides.front() != channels) {
    throw InputError(fmt::format("{}: in shape ({}), the last axis is not the {} channels. Move them there.", label_,
                                 fmt::join(header_.shape, ", "), channels));
  }
  return {sides.begin() + 1, sides.end()};
}

std::string DataFile::bytes() const { return bytes_of_array(header_, label_); }

std::string DataFile::numbers(char kind, std::size_t bytes) const {
  return numbers_of_array(header_, label_, kind, bytes);
}

std::string DataFile::numbers(const Element& element, Extent extent) const {
  std::vector<std::int64_t> wanted{extent.z, extent.y, extent.x, element.channels};
  std::vector<std::int64_t> found(header_.shape.begin(), header_.shape.end());
  std::erase(wanted, 1), std::erase(found, 1);
  std::string content = numbers(element.kind, element.bytes);
  const bool is_flat =
      found.size() < 2 || (extent.count() == extent.x && (element.channels == 1 || found.back() == element.channels));
  if (content.size() == extent.count() * element.channels * element.bytes && (is_flat || found == wanted))
    return content;
  throw InputError(
      fmt::format("{} has shape ({}), but this extent of {} takes ({}): an extent starts with x, and a shape ends with "
                  "it. Change one of them.",
                  label_, fmt::join(header_.shape, ", "), element.name, fmt::join(wanted, ", ")));
}

}  // namespace texbench::own
