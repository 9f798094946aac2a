#include "results/labels.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace texbench {
namespace {

// How a case reads: its contender parameters, and a filter that stands in for another.
Values reading_params(const Row& row) {
  auto params = row.params;
  for (const auto& [key, value] : row.job()) {
    if (params.at(key) == value) params.erase(key);
  }
  return params;
}

// Those that all have, with one value. Where one is absent, it may be at another value: its default.
Values constant_params(const std::vector<Values>& all) {
  Values constant = all.empty() ? Values() : all.front();
  for (const auto& params : all)
    std::erase_if(constant, [&](const auto& param) { return std::ranges::count(params, param) == 0; });
  return constant;
}

std::string params_text(const Values& params, const Values& shown_above = {}) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : params) {
    const auto above = shown_above.find(key);
    if (above == shown_above.end() || above->second != value) parts.push_back(key + "=" + value);
  }
  return join(parts, " ");
}

// The words of the common vocabulary need no key.
std::string contender_text(const Row& row, const Values& shown_above) {
  auto params = reading_params(row);
  std::vector<std::string> parts;
  for (const auto* key : {"path", "layout", "filter"}) {
    if (auto word = params.extract(key)) parts.push_back(std::move(word.mapped()));
  }
  // Of a user's own kernel, only the textures that were changed.
  const bool has_unchanged = std::erase_if(params, [](const auto& param) { return param.second == "as_written"; }) > 0;
  if (auto rest = params_text(params, shown_above); !rest.empty()) parts.push_back(std::move(rest));
  return parts.empty() && has_unchanged ? "as written" : join(parts, " ");
}

}  // namespace

Labels label(std::span<const Ranking> rankings) {
  std::vector<Values> jobs;
  std::vector<Values> readings;
  for (const auto& ranking : rankings) {
    jobs.push_back(ranking.standings.front().row->job());
    for (const auto& standing : ranking.standings) readings.push_back(reading_params(*standing.row));
  }
  auto common = constant_params(readings);
  for (const auto* key : {"path", "layout", "filter"}) common.erase(key);
  common.merge(constant_params(jobs));

  Labels labels{params_text(common), {}, {}};
  for (std::size_t i = 0; i < rankings.size(); ++i) {
    labels.jobs.push_back(params_text(jobs[i], common));
    auto& contenders = labels.contenders.emplace_back();
    for (const auto& standing : rankings[i].standings) contenders.push_back(contender_text(*standing.row, common));
  }
  return labels;
}

}  // namespace texbench
