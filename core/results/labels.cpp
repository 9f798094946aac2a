#include "results/labels.hpp"

#include <algorithm>
#include <map>
#include <set>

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

// The parameters that have a single value wherever they apply.
Values constant_params(const std::vector<Values>& all) {
  std::map<std::string, std::set<std::string>> seen;
  for (const auto& params : all) {
    for (const auto& [key, value] : params) seen[key].insert(value);
  }
  Values constant;
  for (const auto& [key, values] : seen) {
    if (values.size() == 1) constant.emplace(key, *values.begin());
  }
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
  for (const auto& constant : constant_params(jobs)) {
    // A footprint in the heading would mislabel a job that has an extent instead.
    if (std::ranges::all_of(jobs, [&](const Values& job) { return job.contains(constant.first); }))
      common.insert(constant);
  }

  Labels labels{params_text(common), {}, {}};
  for (std::size_t i = 0; i < rankings.size(); ++i) {
    labels.jobs.push_back(params_text(jobs[i], common));
    auto& contenders = labels.contenders.emplace_back();
    for (const auto& standing : rankings[i].standings) contenders.push_back(contender_text(*standing.row, common));
  }
  return labels;
}

}  // namespace texbench
