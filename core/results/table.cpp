#include "results/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "results/labels.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

enum Column : std::uint8_t {
  job,
  contender,
  headline,
  duration,
  rate,
  bandwidth,
  ceiling,
  ratio,
  remark,
  column_count
};
using Row = std::array<std::string, column_count>;

// A longer label gets a line of its own, so that the figures stay on the screen.
constexpr std::size_t widest_job = 32;

// Three digits or more, and no exponent at the sizes that are usual.
std::string figure(double value) {
  if (value >= 99.95 && value < 1e9) return fmt::format("{:.0f}", value);
  return fmt::format("{:#.3g}", value);
}

std::string remark_text(const Standing& standing, const Ranking& ranking, std::vector<std::string>& warnings) {
  std::vector<std::string> parts;
  if (const auto& verdict = ranking.verdict; verdict && std::ranges::count(verdict->leaders, standing.subject) > 0) {
    parts.emplace_back(verdict->kind == Verdict::Kind::win ? "wins" : spelling(verdict->kind));
    if (!verdict->reason.empty() && standing.subject == verdict->leaders.front())
      parts.back() += ": " + verdict->reason;
  }
  for (const auto& warning : standing.measured->warnings) {
    const auto index = static_cast<std::size_t>(std::ranges::find(warnings, warning) - warnings.begin());
    if (index == warnings.size()) warnings.push_back(warning);
    parts.push_back(fmt::format("!{}", index + 1));
  }
  return join(parts, " ");
}

Row figures_row(const Standing& standing, Basis basis) {
  const auto& measured = *standing.measured;
  Row row;
  if (const auto value = headline_value(measured)) row[headline] = printable(measured.headline) + " " + figure(*value);
  if (basis == Basis::time) row[duration] = duration_text(median_ns(measured));
  if (const auto value = lookups_per_second(measured)) row[rate] = figure(*value / 1e9);
  if (const auto value = bytes_per_second(measured)) row[bandwidth] = figure(*value / 1e9);
  if (const auto value = fraction_of_ceiling(measured)) row[ceiling] = fmt::format("{:.0f}%", *value * 100);
  if (const auto value = standing.ratio_to_plain) row[ratio] = fmt::format("{:.{}f}x", *value, *value < 0.1 ? 3 : 2);
  return row;
}

// Columns that no row uses are left out.
std::string laid_out(std::vector<Row> rows) {
  const Row titles{"", "", "", "time", "Glookup/s", "GB/s", "ceiling", "vs plain", ""};
  std::array<std::size_t, column_count> widths{};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < column_count; ++i) {
      if (row[i].empty() || (i == job && row[i].size() > widest_job)) continue;
      widths[i] = std::max({widths[i], row[i].size(), titles[i].size()});
    }
  }
  rows.insert(rows.begin(), titles);
  std::string text;
  for (auto& row : rows) {
    if (row[job].size() > widest_job) text += wrapped("  ", std::exchange(row[job], {}));
    std::string line = widths[job] == 0 ? "  " : "";
    for (std::size_t i = 0; i < column_count; ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - row[i].size(), ' ');
      line += "  " + (i <= headline || i == remark ? row[i] + padding : padding + row[i]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) text += line + '\n';
  }
  return text;
}

}  // namespace

std::string duration_text(double ns) {
  if (ns >= 1e9) return figure(ns / 1e9) + " s";
  if (ns >= 1e6) return figure(ns / 1e6) + " ms";
  return ns >= 1e3 ? figure(ns / 1e3) + " us" : figure(ns) + " ns";
}

std::string benchmark_table(std::span<const Ranking> rankings, std::vector<std::string>& warnings) {
  const auto labels = label(rankings);
  std::vector<Row> rows;
  for (std::size_t i = 0; i < rankings.size(); ++i) {
    for (std::size_t j = 0; j < rankings[i].standings.size(); ++j) {
      const auto& standing = rankings[i].standings[j];
      auto& row = rows.emplace_back(figures_row(standing, rankings[i].basis));
      if (j == 0) row[job] = labels.jobs[i];
      row[contender] = labels.contenders[i][j];
      row[remark] = remark_text(standing, rankings[i], warnings);
    }
  }
  const auto& name = rankings.front().standings.front().subject->benchmark->name;
  return (labels.heading.empty() ? name + '\n' : wrapped(name + "  ", labels.heading)) + laid_out(std::move(rows));
}

}  // namespace texbench
