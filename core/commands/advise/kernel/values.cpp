#include "commands/advise/kernel/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "arrays/npy.hpp"
#include "commands/advise/kernel/data_file.hpp"
#include "commands/advise/kernel/texture_value.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "worker/progress.hpp"

namespace texbench::own {
namespace {

const std::vector<Element>& elements() {
  static const std::vector<Element> all = [] {
    std::vector<Element> list;
    for (int channels = 1; channels <= 4; ++channels) {
      for (std::size_t i = 0; i < Spellings<Scalar>::all.size(); ++i)
        list.push_back(element_of({static_cast<Scalar>(i), channels}));
      for (const auto& [name, kind] : {std::pair{"f64", 'f'}, {"s64", 'i'}, {"u64", 'u'}})
        list.push_back({name + (channels > 1 ? fmt::format("x{}", channels) : ""), kind, 8, channels, std::nullopt});
    }
    return list;
  }();
  return all;
}

std::vector<std::string> element_names() {
  std::vector<std::string> names(elements().size());
  std::ranges::transform(elements(), names.begin(), &Element::name);
  return names;
}

// The value of an object's key, however that is spelt.
Node member(const Field& field, const std::string& key) { return members_of(Node(field.json), Vocabulary({key}))[0]; }

void align(Blob& blob, std::size_t bytes) { blob.bytes.resize(round_up(blob.bytes.size(), bytes)); }

void add_patch(Blob& blob, bool is_texture, std::size_t index) {
  align(blob, 8);
  blob.patches.push_back({blob.bytes.size(), is_texture, index});
  blob.bytes.append(8, '\0');
}

std::uint64_t bits_in(const Field& field, char kind, std::size_t bytes) {
  if (kind == 'b') return field.json.is_number() ? field.integer(0, 1) : static_cast<int>(field.boolean());
  if (kind == 'f') return bits_of_number(bytes == 8 ? field.number() : field.single(), kind, bytes);
  if (kind == 'u' && bytes == 8 && field.json.is_number_unsigned()) return field.json.get<std::uint64_t>();
  // A double holds every whole number up to there.
  const int bits = std::min(8 * static_cast<int>(bytes) - (kind == 'i' ? 1 : 0), 53);
  return field.integer(kind == 'i' ? -(std::int64_t{1} << bits) : 0, (std::int64_t{1} << bits) - 1);
}

void add_numbers(Blob& blob, const Field& field, char kind, std::size_t bytes) {  // NOLINT(misc-no-recursion)
  for (std::size_t i = 0; field.json.is_array() && i < field.json.size(); ++i)
    add_numbers(blob, field.item(i), kind, bytes);
  if (field.json.is_array()) return;
  align(blob, bytes);
  blob.bytes.append(std::bit_cast<std::array<char, 8>>(bits_in(field, kind, bytes)).data(), bytes);
}

// There is no kernel for noise of 64 bits.
std::string wide_noise(const Element& element, std::int64_t numbers) {
  std::string bytes;
  for (std::int64_t i = 0; i < numbers; ++i) {
    const std::uint32_t random = hash(static_cast<std::uint32_t>(i));
    const std::uint64_t bits = element.kind == 'f' ? std::bit_cast<std::uint64_t>(random * 0x1p-32) : random;
    bytes.append(std::bit_cast<std::array<char, 8>>(bits).data(), 8);
  }
  return bytes;
}

void check_pointee(const Field& format, const Element& element, const Type& type) {
  if (!type.is_pointer || type.kind == 0) return;
  // A pointer to integers may well pack channels, or hold the bits of halves.
  const bool is_real = element.kind == 'f' && element.bytes > 2;
  const bool fits = type.kind == 'f' ? element.bytes == type.scalar_bytes && (is_real || element.bytes == 2)
                                     : type.scalar_bytes == 1 ||
                                           (!is_real && element.bytes * element.channels % type.scalar_bytes == 0);
  if (!fits)
    format.refuse(
        fmt::format("{} is not what {} points to. Name the format of that type.", element.name, printable(type.name)));
}

}  // namespace

Extent extent_in(const Field& field) {
  const Json sides = field.sides();
  const Field list{sides, field.parent, field.key};
  if (!sides.is_array() || sides.empty() || sides.size() > 3) field.expect("1 to 3 sizes, such as \"1920x1080\"");
  const auto side = [&](std::size_t axis) { return axis < sides.size() ? list.item(axis).integer(1, INT32_MAX) : 1; };
  if (1.0 * static_cast<double>(side(0)) * static_cast<double>(side(1)) * static_cast<double>(side(2)) > 0x1p40)
    field.refuse("that is over 2^40 in all. Give smaller sizes.");
  return {side(0), side(1), side(2)};
}

Blob ValueReader::read(const Field& field, const Type& type, const std::string& name) {
  Blob blob;
  const bool is_array = member(field, "input") || member(field, "output");
  if (type.is_pointer && field.json.is_null()) return {std::string(8, '\0')};
  if (is_array && !type.is_pointer)
    field.refuse(printable(type.name) +
                 " is no pointer, so it takes no input or output. Check the order of the arguments; a vector is a list "
                 "of numbers.");
  if (member(field, "texture") &&
      (type.is_pointer || (type.kind != 0 && type.name.find("unsigned long long") == std::string::npos)))
    field.refuse(printable(type.name) +
                 " is no cudaTextureObject_t. Check the order of the arguments; a table of handles is a list.");
  if (type.is_pointer && !field.json.is_structured())
    field.expect(R"(an array, such as {"input": "f32", "extent": "640x480"}, a list of its values, or null)");
  add_members(blob, field, type, name);
  if (is_array) return blob;
  if (type.is_pointer) {
    const auto bytes = std::ssize(blob.bytes);
    launch_.arrays.push_back({name, Array::Role::input, element_of({Scalar::u8}), bytes, std::exchange(blob, {})});
    add_patch(blob, false, launch_.arrays.size() - 1);
    return blob;
  }
  // A struct may end in padding, and an array be filled in part.
  const std::size_t given = blob.bytes.size();
  const bool is_padded = type.kind == 0 && field.json.is_array() && round_up(given, type.alignment) == type.bytes;
  if (given != type.bytes && !is_padded && (given > type.bytes || !type.name.ends_with(']'))) {
    field.refuse(fmt::format(
        "{} has {}, and this gives {}. {}", printable(type.name), counted(type.bytes, "byte"), given,
        type.kind == 0 ? "Give each member in its own type, with any padding." : "Give one number for each element."));
  }
  if (given < type.bytes && !is_padded) {
    tell(printable(fmt::format("texbench: warning: {} has {}, and the launch file gives {}. The rest stay zero.", name,
                               counted(type.bytes, "byte"), given)));
  }
  blob.bytes.resize(type.bytes);
  return blob;
}

// NOLINTNEXTLINE(misc-no-recursion): JSON is at most 64 deep
void ValueReader::add_members(Blob& blob, const Field& field, const Type& type, const std::string& name) {
  const Json& json = field.json;
  if (json.is_array()) {
    const Type inner{type.name, 0, false, false, type.kind, type.scalar_bytes};
    for (std::size_t i = 0; i < json.size(); ++i)
      add_members(blob, field.item(i), inner, fmt::format("{}_{}", name, i));
    return;
  }
  if (json.is_string() && json.get<std::string>().ends_with(".npy")) {
    const DataFile file(field, folder_, launch_);
    blob.bytes += type.kind == 0 ? file.bytes() : file.numbers(type.kind == 'b' ? 'u' : type.kind, type.scalar_bytes);
    return;
  }
  if (!json.is_object()) {
    if (type.kind != 0) return add_numbers(blob, field, type.kind, type.scalar_bytes);
    field.refuse(
        printable(type.name) +
        R"( is a struct, so a number needs its type. Give its members as [{"f32": 0.5}, {"s32": 3}], or {"bytes": "FILE.npy"}.)");
  }
  if (member(field, "texture")) return add_texture(blob, field, name);
  if (member(field, "input") || member(field, "output")) return add_array(blob, field, type, name);
  std::vector<std::string> words = element_names();
  words.insert(words.end(), {"bytes", "input", "output", "texture"});
  const Vocabulary keys(words);
  const KeyedFields fields(field, keys);
  if (json.size() != 1) field.expect(R"(one of "input", "output", "texture", "bytes" or a format)");
  if (fields.has("bytes")) {
    blob.bytes += DataFile(fields.get("bytes"), folder_, launch_).bytes();
    return;
  }
  const Element& element = *std::ranges::find_if(elements(), [&](const Element& one) { return fields.has(one.name); });
  if (type.kind != 0 && (type.kind == 'f') != (element.kind == 'f'))
    field.refuse(fmt::format("{} is not made of {}. Give plain numbers.", printable(type.name), element.name));
  if (element.channels != 3) align(blob, std::min<std::size_t>(element.bytes * element.channels, 16));
  add_numbers(blob, fields.get(element.name), element.kind, element.bytes);
}

void ValueReader::add_array(Blob& blob, const Field& field, const Type& type, const std::string& name) {
  const bool is_output = static_cast<bool>(member(field, "output"));
  const Vocabulary keys({is_output ? "output" : "input", "extent", "data"});
  const KeyedFields fields(field, keys);
  const Field format = fields.get(keys.words().front());
  const Element& element = elements()[format.position_among(element_names())];
  check_pointee(format, element, type);
  if (is_output && type.points_to_const)
    format.refuse(printable(type.name) + R"( cannot be written. Make it an "input".)");
  Array array{name, is_output ? Array::Role::output : Array::Role::input, element, 0};
  if (fields.has("data")) {
    const DataFile file(fields.get("data"), folder_, launch_);
    if (!fields.has("extent")) static_cast<void>(file.sides(element.channels));
    array.content = {fields.has("extent") ? file.numbers(element, extent_in(fields.get("extent")))
                                          : file.numbers(element.kind, element.bytes)};
    array.numbers = static_cast<std::int64_t>(array.content->bytes.size() / element.bytes);
  } else {
    array.numbers = extent_in(fields.get("extent")).count() * element.channels;
    if (array.is_noise() && !element.scalar) array.content = {wide_noise(element, array.numbers)};
  }
  launch_.arrays.push_back(std::move(array));
  add_patch(blob, false, launch_.arrays.size() - 1);
}

void ValueReader::add_texture(Blob& blob, const Field& field, const std::string& name) {
  read_texture_into(launch_, field, name, folder_);
  add_patch(blob, true, launch_.textures.size() - 1);
}

}  // namespace texbench::own
