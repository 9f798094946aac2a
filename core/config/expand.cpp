#include "config/expand.hpp"

#include <fmt/format.h>

#include <algorithm>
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
  return fmt::format("It applies only where {}.", condition.text());
}

Values without_optional_defaults(const Sweep& sweep, Values params) {
  for (const auto& axis : sweep.axes) {
    if ((axis.param->flags & TEXBENCH_PARAM_OPTIONAL) == 0) continue;
    const auto value = params.find(axis.param->name);
    if (value != params.end() && value->second == axis.param->default_value) params.erase(value);
  }
  return params;
}

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (std::ranges::count(texts, text) == 0) texts.push_back(text);
}

void warn_of_idle_axes(const Sweep& sweep, std::vector<std::string>& warnings) {
  for (const Swept* axis : idle_file_options(sweep)) {
    add_once(warnings, fmt::format("{}: ignored where no file of coordinates is named.",
                                   axis->set_as.empty() ? axis->asked_at : axis->set_as));
  }
  for (const auto& axis : sweep.axes) {
    if (!axis.passed_over.empty()) {
      add_once(warnings, fmt::format("{}: goes to other benchmarks, but not to {}, where it is optional. Give it in "
                                     "that entry's params.",
                                     axis.passed_over, sweep.benchmark->name));
    }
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
    Walk(sweep).each([&](const Values& chosen) {
      const Values written = with_implied_extent(sweep, chosen);
      auto params = without_optional_defaults(sweep, with_file_names(sweep, written));
      auto name = case_name(*sweep.benchmark, params);
      if (!matches(name)) return;
      if (!sweep.objection.empty()) throw InputError(sweep.objection);
      Case subject{sweep.benchmark, std::move(name), std::move(params)};
      tables.attach(subject, sweep, written);
      if (seen.insert(subject.name).second) expansion.cases.push_back(std::move(subject));
    });
    warn_of_idle_axes(sweep, expansion.warnings);
  }
  warn_of_idle_overrides(sweeps, expansion.warnings);
  for (const auto& account : tables.accounts()) {
    add_once(expansion.read, account->read);
    for (const auto& warning : account->warnings) add_once(expansion.doubts, warning);
  }
  if (expansion.cases.empty()) {
    throw InputError(
        fmt::format("--match {}: no case matches. --dry-run without --match prints their names.", in_quotes(match)));
  }
  return expansion;
}

}  // namespace texbench
