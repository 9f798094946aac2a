// A benchmark's parameters. One `declare` function both describes them and, for a case, fills in their values.
#pragma once

#include <array>
#include <charconv>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "texbench/convention.hpp"
#include "texbench/host.hpp"
#include "texbench/set.hpp"

namespace texbench {

inline constexpr float default_search_seconds = 0.1F;

struct Param {
  std::uint32_t type;
  std::string name, help, default_value;
  std::string words{};
  std::string condition{};
  double minimum = std::numeric_limits<int>::min(), maximum = std::numeric_limits<int>::max();
  std::uint32_t min_dimensions = 0, max_dimensions = 0;
  std::uint32_t flags = 0;
  std::string title{}, unit{};
  std::optional<std::string> plain_values{};

  Param& range(double low, double high) {
    minimum = low;
    maximum = high;
    return *this;
  }
  // Says how to read, not what: cases that differ only in this are compared with each other.
  Param& contender() {
    flags |= TEXBENCH_PARAM_CONTENDER;
    return *this;
  }
  // A case that has the default leaves the parameter out, so adding one renames no case.
  Param& optional() {
    flags |= TEXBENCH_PARAM_OPTIONAL;
    return *this;
  }
  // "path=global,ldg": other cases ignore the parameter, and keep its default.
  Param& only_if(std::string key_and_values) {
    condition = std::move(key_and_values);
    return *this;
  }
  // What a plot writes on the parameter's axis, in place of its name.
  Param& label(std::string axis_title, std::string axis_unit = "") {
    title = std::move(axis_title);
    unit = std::move(axis_unit);
    return *this;
  }
  // "ldg,shared": the values that read through plain loads. A Path says this by itself.
  Param& plain_if(std::string values) {
    plain_values = std::move(values);
    return *this;
  }
};

// Words for a metric that Host::metric reports.
struct MetricLabel {
  std::string name, title, unit, help;
  std::string condition{};
  std::uint32_t flags = 0;

  // Rankings show it beside each contender's time.
  MetricLabel& column() {
    flags |= TEXBENCH_METRIC_COLUMN;
    return *this;
  }
  // "data=ct": other cases take the next label of this name.
  MetricLabel& only_if(std::string key_and_values) {
    condition = std::move(key_and_values);
    return *this;
  }
};

class Params {
 public:
  Params() = default;
  explicit Params(const Host& host) : host_(host) {}

  [[nodiscard]] const std::deque<Param>& declared() const { return declared_; }
  [[nodiscard]] const std::deque<MetricLabel>& metric_labels() const { return metric_labels_; }

  Param& add(const char* name, int& value, int initial, const char* help) {
    return number(TEXBENCH_PARAM_INTEGER, name, value, initial, help);
  }
  Param& add(const char* name, float& value, float initial, const char* help) {
    return number(TEXBENCH_PARAM_REAL, name, value, initial, help);
  }
  Param& add(const char* name, bool& value, bool initial, const char* help) {
    Param& param = declare({TEXBENCH_PARAM_BOOLEAN, name, help, initial ? "true" : "false"});
    value = text_of(param) == "true";
    return param;
  }

  // Only to say what is wrong, where the compiler would list every `add` that doesn't fit.
  template <class Number, class Initial>
    requires(std::is_arithmetic_v<Number> && !std::is_same_v<Number, int> && !std::is_same_v<Number, float> &&
             !std::is_same_v<Number, bool>)
  Param& add(const char* /*name*/, Number& /*value*/, Initial /*initial*/, const char* /*help*/) {
    static_assert(sizeof(Number) == 0, "a parameter's field must be an int, a float or a bool, and not const");
    return declared_.back();
  }

  // A format, or an enumeration with Spellings.
  template <class Word>
    requires std::is_enum_v<Word> || std::is_same_v<Word, Format>
  Param& add(const char* name, Word& value, Word initial, const char* help, Set<Word> choices = Set<Word>::all()) {
    Param& param = declare({TEXBENCH_PARAM_CHOICE, name, help, Set<Word>::name_of(initial), choices.join(",")});
    const std::string_view text = text_of(param);
    choices.for_each([&](Word word) {
      if (Set<Word>::name_of(word) == text) value = word;
    });
    if constexpr (std::is_same_v<Word, Path>) param.plain_if(plain_among(choices));
    return param;
  }

  // "auto" gives no extent.
  Param& add(const char* name, std::optional<Extent>& value, const char* initial, int dimensions, const char* help) {
    Param& param =
        declare({TEXBENCH_PARAM_EXTENT, name, help, initial, initial == std::string_view("auto") ? "auto" : ""});
    param.min_dimensions = param.max_dimensions = dimensions;
    value = parse_extent(text_of(param));
    return param.range(1, 1 << 30);
  }

  Param& add_text(const char* name, std::string& value, const char* initial, const char* help) {
    Param& param = declare({TEXBENCH_PARAM_TEXT, name, help, initial});
    value = text_of(param);
    return param;
  }

  // A user's .npy or CSV file, which Host::table gives. The default is a word, for which there is no file.
  Param& add_table(const char* name, const char* word, const char* help) {
    return declare({TEXBENCH_PARAM_TABLE, name, help, word, word});
  }

  // A table of coordinates, with the parameters by which the runner reads its file. A benchmark may have one.
  Param& add_coordinates(const char* name, const char* word, const char* help) {
    Param& table = add_table(name, word, help);
    table.flags |= TEXBENCH_PARAM_COORDINATES;
    const auto option = [&](std::uint32_t type, const char* key, const char* about, std::string words) -> Param& {
      return declare({type, key, about, "auto", std::move(words)}).optional();
    };
    option(TEXBENCH_PARAM_TEXT, "columns", "The columns or .npz members to take, x first: u+v, or 2+3 counting from 1",
           "auto");
    option(TEXBENCH_PARAM_CHOICE, "axes", "The order of the file's coordinates; SciPy's is zyx", "auto,xyz,zyx");
    option(TEXBENCH_PARAM_CHOICE, "convention",
           "The first centre is 0.5 (cuda) or 0 (index); offset is a displacement, and a grid runs from -1 to 1",
           Set<Convention>::all().join(","));
    option(TEXBENCH_PARAM_INTEGER, "coordinate_axis", "The array's axis that holds x, y and z, as NumPy counts", "auto")
        .range(-64, 63);
    return table;
  }

  // The runner reads these five itself.
  Param& add_search(float& seconds) {
    return add("search", seconds, default_search_seconds, "The GPU's seconds for racing a kernel's variants")
        .range(0, 600)
        .optional();
  }
  Param& add_footprint(const char* initial) {
    return declare({TEXBENCH_PARAM_SIZE, "footprint", "Bytes touched: a size, or a level of this device", initial,
                    "l1,l2,dram"})
        .range(1024, 0x1p40)
        .label("footprint", "bytes touched");
  }
  Param& add_block() {
    Param& param =
        declare({TEXBENCH_PARAM_EXTENT, "block", "Threads of a block; auto takes the fastest", "auto", "auto"});
    param.min_dimensions = 1;
    param.max_dimensions = 3;
    return param.range(1, 1024).contender();
  }
  // Unless the benchmark has a parameter of its own by that name.
  void add_carveout() {
    constexpr auto name = "shared_carveout";
    for (const Param& param : declared_) {
      if (param.name == name) return;
    }
    declare({TEXBENCH_PARAM_INTEGER, name, "The percentage of L1 that is set aside as shared memory", "auto", "auto"})
        .range(0, 100)
        .label("shared-memory carve-out", "%")
        .optional()
        .flags |= TEXBENCH_PARAM_CARVEOUT;
  }
  Param& add_cache() {
    return declare({TEXBENCH_PARAM_CHOICE, "cache", "cold empties the caches before each pass", "warm", "warm,cold"});
  }

  // A name that ends in _ns or _bytes needs no unit.
  MetricLabel& label_metric(const char* name, const char* title, const char* unit = "", const char* help = "") {
    return metric_labels_.emplace_back(MetricLabel{name, title, unit, help});
  }

 private:
  static std::string plain_among(Set<Path> paths) {
    std::string names;
    paths.for_each([&](Path path) {
      if (is_plain(path)) names.append(names.empty() ? "" : ",").append(spelling(path));
    });
    return names;
  }

  Param& declare(Param param) { return declared_.emplace_back(std::move(param)); }

  [[nodiscard]] std::string_view text_of(const Param& param) const {
    const char* given = host_ ? host_->param(param.name.c_str()) : nullptr;
    return given != nullptr ? std::string_view(given) : param.default_value;
  }

  template <class Number>
  Param& number(std::uint32_t type, const char* name, Number& value, Number initial, const char* help) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, initial);
    Param& param = declare({type, name, help, digits.data()});
    const std::string_view text = text_of(param);
    value = Number{};  // stays so if the number is too near 0 for a float
    std::from_chars(text.data(), text.data() + text.size(), value);
    return param;
  }

  static std::optional<Extent> parse_extent(std::string_view text) {
    if (text == "auto") return std::nullopt;
    Extent extent;
    const char* end = text.data() + text.size();
    const char* next = text.data();
    for (std::int64_t* side : {&extent.x, &extent.y, &extent.z}) {
      next = std::from_chars(next, end, *side).ptr;
      if (next != end) ++next;
    }
    return extent;
  }

  std::optional<Host> host_;
  std::deque<Param> declared_;
  std::deque<MetricLabel> metric_labels_;
};

}  // namespace texbench
