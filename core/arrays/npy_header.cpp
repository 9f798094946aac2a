#include "arrays/npy_header.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

constexpr std::size_t max_npy_axes = 64;  // NumPy's own limit
constexpr std::size_t max_npy_header_bytes = std::size_t{1} << 20;

// The header is a Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (100, 2), }
class Dictionary {
 public:
  Dictionary(std::string_view text, const std::string& file, bool flattens)
      : rest_(text), file_(file), flattens_(flattens) {}

  NpyHeader parse() {
    std::set<std::string_view> keys;
    each("{", "}", [&] {
      const std::string_view key = quoted();
      expect(keys.insert(key).second && take(":"));
      if (key == "descr") {
        description();
      } else if (key == "shape") {
        each("(", ")", [&] { header_.shape.push_back(side()); });
      } else {
        header_.fortran_order = take("True");
        expect(key == "fortran_order" && (header_.fortran_order || take("False")));
      }
    });
    expect(keys.size() == 3 && header_.element_bytes > 0);
    return header_;
  }

 private:
  void expect(bool holds) const {
    if (holds) return;
    throw InputError(fmt::format("{}: the .npy header is damaged before {}. Save the array again with numpy.save.",
                                 file_, in_quotes(rest_.substr(0, 20))));
  }

  bool take(std::string_view word) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  template <class Item>
  void each(std::string_view open, std::string_view close, const Item& item) {  // NOLINT(misc-no-recursion)
    expect(take(open));
    for (bool more = true; !take(close); more = take(",")) {
      expect(more);
      item();
    }
  }

  std::string_view quoted() {
    const bool single = take("'");
    expect(single || take("\""));
    const std::string_view text = rest_.substr(0, rest_.find(single ? '\'' : '"'));
    expect(text.size() < rest_.size());
    rest_.remove_prefix(text.size() + 1);
    return text;
  }

  std::size_t side() {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), count);
    expect(error == std::errc() && header_.shape.size() < max_npy_axes);
    rest_.remove_prefix(end - rest_.data());
    take("L");  // from Python 2
    return count;
  }

  void description() {
    header_.structured = take("") && rest_.starts_with('[');
    if (!header_.structured) return field("", quoted());
    fields(0);
  }

  void fields(std::size_t depth) {  // NOLINT(misc-no-recursion)
    expect(depth < max_npy_axes);
    each("[", "]", [&] {  // NOLINT(misc-no-recursion)
      expect(take("("));
      const std::string_view name = quoted();
      expect(take(","));
      const std::size_t first = header_.fields.size();
      if (take("") && !rest_.starts_with('[')) {
        field(name, quoted());
      } else if (flattens_) {
        fields(depth + 1);
      }
      if (flattens_ && take(",")) each("(", ")", [&] { repeat_from(first, side()); });
      if (!take(")")) {
        throw InputError(
            fmt::format("{}: the field {} holds more than one number. Save that field alone.", file_, in_quotes(name)));
      }
    });
  }

  void repeat_from(std::size_t first, std::size_t times) {
    const std::size_t count = header_.fields.size() - first;
    expect(times > 0 && times <= max_npy_header_bytes && first + (count * times) <= max_npy_header_bytes);
    for (std::size_t i = 0; i < count * (times - 1); ++i)
      field(header_.fields[first + i].name, header_.fields[first + i].type);
  }

  void field(std::string_view name, std::string_view type) {
    NpyField field{.name = name, .type = type, .big_endian = type.starts_with('>'), .offset = header_.element_bytes};
    type.remove_prefix(type.find_first_of("<>|=") == 0 ? 1 : 0);
    expect(!type.empty());
    field.kind = type.front();
    if (field.kind == 'O') {
      throw InputError(fmt::format(
          "{} holds pickled Python objects, as rows of unequal length become. Save numpy.asarray(rows, 'float32').",
          file_));
    }
    unsigned count = 0;
    std::from_chars(type.data() + 1, type.data() + type.size(), count);
    field.bytes = std::size_t{count} * (field.kind == 'U' ? 4 : 1);
    header_.element_bytes += field.bytes;
    header_.fields.push_back(field);
  }

  std::string_view rest_;
  const std::string& file_;
  bool flattens_;
  NpyHeader header_;
};

}  // namespace

NpyHeader parse_npy_header(std::string_view bytes, const std::string& file, bool flattens) {
  const auto need = [&](std::size_t count) {
    if (bytes.size() < count) throw InputError(file + " ends inside its .npy header. Copy or save it again.");
  };
  const auto byte = [&](std::size_t i) { return std::size_t{static_cast<unsigned char>(bytes[i])}; };
  need(12);
  if (byte(6) < 1 || byte(6) > 3) {
    throw InputError(
        fmt::format("{} is of .npy version {}, and only 1 to 3 are known. Save it with numpy.save.", file, byte(6)));
  }
  const std::size_t start = byte(6) == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t i = start; i-- > 8;) length = (length << 8U) | byte(i);
  need(start + length);
  NpyHeader header = Dictionary(bytes.substr(start, std::min(length, max_npy_header_bytes)), file, flattens).parse();
  header.data = bytes.substr(start + length);
  return header;
}

}  // namespace texbench
