#include "config/expand.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <unordered_set>

#include "config/match.hpp"
#include "config/parameter.hpp"
#include "config/tables.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

// Walks a sweep's axes in order, so that a condition only looks at values already chosen.
class Walk {
 public:
  explicit Walk(const Sweep& sweep) : axes_(sweep.axes) {
    for (const auto& axis : axes_) conditions_.push_back(condition_of(*axis.param));
  }

  void each(const std::function<void(const Values&)>& visit, std::size_t depth = 0) {
    if (depth == axes_.size()) {
      visit(chosen_);
    } else if (!applies(depth)) {
      each(visit, depth + 1);
    } else {
      for (const auto& value : axes_[depth].values) {
        chosen_[axes_[depth].param->name] = value;
        each(visit, depth + 1);
      }
      chosen_.erase(axes_[depth].param->name);
    }
  }

 private:
  [[nodiscard]] bool applies(std::size_t depth) const {
    const auto& condition = conditions_[depth];
    return !condition || condition->holds(chosen_);
  }

  std::span<const Swept> axes_;
  std::vector<std::optional<Condition>> conditions_;
  Values chosen_;
};

std::string where_it_applies(const Condition& condition) {
  return fmt::format("It applies only where {} is {}.", condition.key, join(condition.values, " or "));
}

void warn_of_idle_axes(const Sweep& sweep, std::vector<std::string>& warnings) {
  for (const auto& axis : sweep.axes) {
    const auto condition = condition_of(*axis.param);
    if (!condition || axis.asked_at.empty() || !axis.values.empty()) continue;
    warnings.push_back(
        fmt::format("{}: ignored by every case of this entry. {}", axis.asked_at, where_it_applies(*condition)));
  }
}

// A --set is meant for the whole config, so one entry that takes it is enough.
void warn_of_idle_overrides(std::span<const Sweep> sweeps, std::vector<std::string>& warnings) {
  std::set<std::string> taken;
  std::map<std::string, Condition> idle;
  for (const auto& sweep : sweeps) {
    for (const auto& axis : sweep.axes) {
      if (axis.set_as.empty()) continue;
      if (!axis.values.empty()) {
        taken.insert(axis.set_as);
      } else if (const auto condition = condition_of(*axis.param)) {
        idle.emplace(axis.set_as, *condition);
      }
    }
  }
  for (const auto& [place, condition] : idle) {
    if (taken.contains(place)) continue;
    warnings.push_back(fmt::format("{}: ignored by every case. {}", place, where_it_applies(condition)));
  }
}

}  // namespace

Expansion expand(std::span<const Sweep> sweeps, const std::string& match) {
  const auto matches = name_matcher(match);
  Expansion expansion;
  std::unordered_set<std::string> seen;
  Tables tables;
  for (const auto& sweep : sweeps) {
    Walk(sweep).each([&](const Values& written) {
      auto params = without_folders(sweep, written);
      auto name = case_name(*sweep.benchmark, params);
      if (!matches(name)) return;
      if (!sweep.objection.empty()) throw InputError(sweep.objection);
      auto files = tables.of(sweep, written);
      if (!seen.insert(name).second) return;
      expansion.cases.push_back({sweep.benchmark, std::move(name), std::move(params), std::move(files)});
    });
    warn_of_idle_axes(sweep, expansion.warnings);
  }
  warn_of_idle_overrides(sweeps, expansion.warnings);
  if (expansion.cases.empty()) {
    throw InputError(
        fmt::format("--match {}: no case matches. --dry-run without --match prints their names.", in_quotes(match)));
  }
  return expansion;
}

}  // namespace texbench
