#include "results/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "results/labels.hpp"
#include "support/columns.hpp"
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

// A longer label gets a line of its own, so that the figures stay on the screen.
constexpr std::size_t widest_job = 32;

// Three digits or more, and no exponent at the sizes that are usual.
std::string figure(double value) {
  if (value >= 99.95 && value < 1e9) return fmt::format("{:.0f}", value);
  return fmt::format("{:#.3g}", value);
}

std::string remark_text(const Standing& standing, const Ranking& ranking, std::vector<std::string>& warnings) {
  std::vector<std::string> parts;
  if (const auto& verdict = ranking.verdict; verdict && std::ranges::count(verdict->leaders, standing.row) > 0) {
    parts.emplace_back(verdict->kind == Verdict::Kind::win ? "wins" : spelling(verdict->kind));
    if (!verdict->reason.empty() && standing.row == verdict->leaders.front()) parts.back() += ": " + verdict->reason;
  }
  for (const auto& warning : standing.measured->warnings) {
    const auto index = static_cast<std::size_t>(std::ranges::find(warnings, warning) - warnings.begin());
    if (index == warnings.size()) warnings.push_back(warning);
    parts.push_back(fmt::format("!{}", index + 1));
  }
  return join(parts, " ");
}

Cells figure_cells(const Standing& standing, Basis basis) {
  const auto& measured = *standing.measured;
  Cells cells(column_count);
  if (const auto value = headline_value(measured)) cells[headline] = measured.headline + " " + figure(*value);
  if (basis == Basis::time) cells[duration] = duration_text(judged_time_ns(measured));
  if (measured.lookups_per_second > 0) cells[rate] = figure(measured.lookups_per_second / 1e9);
  if (measured.bytes_per_second > 0) cells[bandwidth] = figure(measured.bytes_per_second / 1e9);
  if (measured.fraction_of_ceiling > 0)
    cells[ceiling] = fmt::format("{}{:.0f}%", measured.resolved.contains("ceiling_source") ? "~" : "",
                                 measured.fraction_of_ceiling * 100);
  if (const auto value = standing.ratio_to_plain) cells[ratio] = fmt::format("{:.{}f}x", *value, *value < 0.1 ? 3 : 2);
  return cells;
}

std::string laid_out(std::vector<Cells> rows) {
  rows = titled({"", "", "", "time", "Glookup/s", "GB/s", "ceiling", "vs plain", ""}, std::move(rows));
  std::vector<std::string> lines_above(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i][job].size() > widest_job) lines_above[i] = wrapped("  ", std::exchange(rows[i][job], {}));
  }
  const bool has_jobs = std::ranges::any_of(rows, [](const Cells& cells) { return !cells[job].empty(); });
  const auto lines = column_lines(std::move(rows), "<<<>>>>><");
  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    text += lines_above[i];
    if (!lines[i].empty()) text += (has_jobs ? "" : "  ") + lines[i] + '\n';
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
  std::vector<Cells> rows;
  for (std::size_t i = 0; i < rankings.size(); ++i) {
    for (std::size_t j = 0; j < rankings[i].standings.size(); ++j) {
      const auto& standing = rankings[i].standings[j];
      auto& row = rows.emplace_back(figure_cells(standing, rankings[i].basis));
      if (j == 0) row[job] = labels.jobs[i];
      row[contender] = labels.contenders[i][j];
      row[remark] = remark_text(standing, rankings[i], warnings);
    }
  }
  const auto name = printable(rankings.front().standings.front().row->benchmark);
  return (labels.heading.empty() ? name + '\n' : wrapped(name + "  ", labels.heading)) + laid_out(std::move(rows));
}

}  // namespace texbench
