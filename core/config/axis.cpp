#include "config/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "config/range.hpp"
#include "config/value.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

using Kind = Node::Kind;

bool is_one_extent(const texbench_param& param, const Node& node) {
  return param.type == TEXBENCH_PARAM_EXTENT && param.max_dimensions > 1 && node.kind == Kind::list &&
         !node.children.empty() &&
         std::ranges::all_of(node.children, [](const Node& side) { return side.kind == Kind::number; });
}

class AxisReader {
 public:
  AxisReader(const Benchmark& benchmark, const texbench_param& param) : benchmark_(benchmark), param_(param) {}

  void add_text(std::string_view text, const std::string& place) {
    try {
      keep(canonical(param_, text), place);
    } catch (const ValueError& error) {
      throw InputError(fmt::format("{}: {} In {}, {} takes {}.", place, error.what(), benchmark_.name, param_.name,
                                   accepted_values(param_)));
    }
  }

  void add_item(const Node& node, const std::string& place) {
    if (node.is_scalar()) {
      add_text(node.text, place);
    } else if (is_one_extent(param_, node)) {
      std::vector<std::string> sides(node.children.size());
      std::ranges::transform(node.children, sides.begin(), &Node::text);
      add_text(join(sides, "x"), place);
    } else if (node.kind == Kind::object) {
      add_range(node, place);
    } else {
      throw InputError(fmt::format("{}: expected a value, not {}. In {}, {} takes {}.", place, node.kind_name(),
                                   benchmark_.name, param_.name, accepted_values(param_)));
    }
  }

  std::vector<std::string> take(const std::string& place) {
    if (values_.empty())
      throw InputError(place + ": the sweep is empty. Give a value, or leave it out for the default.");
    return std::move(values_);
  }

 private:
  void add_range(const Node& node, const std::string& place) {
    try {
      for (auto& value : range_values(param_, node)) keep(std::move(value), place);
    } catch (const ValueError& error) {
      throw InputError(fmt::format("{}: {}", place, error.what()));
    }
  }

  void keep(std::string value, const std::string& place) {
    if (++given_ > max_cases) throw InputError(place + ": more values than the limit of a million cases.");
    if (seen_.insert(value).second) values_.push_back(std::move(value));
  }

  const Benchmark& benchmark_;
  const texbench_param& param_;
  std::vector<std::string> values_;
  std::unordered_set<std::string> seen_;
  std::size_t given_ = 0;
};

}  // namespace

std::vector<std::string> axis_values(const Benchmark& benchmark, const texbench_param& param, const Node& node,
                                     const std::string& place) {
  AxisReader reader(benchmark, param);
  if (node.kind == Kind::list && !is_one_extent(param, node)) {
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      reader.add_item(node.children[i], fmt::format("{}[{}]", place, i));
    }
  } else {
    reader.add_item(node, place);
  }
  return reader.take(place);
}

std::vector<std::string> override_values(const Benchmark& benchmark, const texbench_param& param,
                                         const std::string& text) {
  const auto place = fmt::format("--set {}", param.name);
  AxisReader reader(benchmark, param);
  for (const auto& item : split(text, ',')) reader.add_text(item, place);
  return reader.take(place);
}

}  // namespace texbench
