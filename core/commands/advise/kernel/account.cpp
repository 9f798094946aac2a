#include "commands/advise/kernel/account.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/advise/sentence.hpp"
#include "results/table.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace texbench::own {
namespace {

std::vector<Call> calls_in(const Findings::OfTexture& found) {
  std::vector<Call> calls;
  for (unsigned bit = 0; const Call& call : all_calls()) {
    if (((found.calls >> bit++) & 1U) != 0) calls.push_back(call);
  }
  return calls;
}

std::vector<std::string> call_names(const Findings::OfTexture& found) {
  std::vector<std::string> names;
  for (const Call& call : calls_in(found)) names.push_back(call.name);
  return names;
}

bool has_call(const Findings::OfTexture& found, Call::Kind kind) {
  return std::ranges::count(calls_in(found), kind, &Call::kind) > 0;
}

double share_of(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

std::string percent(double share) {
  return fmt::format("{:g}%", share >= 0.1 ? std::round(100 * share) : std::stod(fmt::format("{:.2g}", 100 * share)));
}

std::string count_text(std::uint64_t count) {
  const auto real = static_cast<double>(count);
  return real >= 1e9   ? fmt::format("{:.3g} billion", real / 1e9)
         : real >= 1e6 ? fmt::format("{:.4g} million", real / 1e6)
                       : std::to_string(count);
}

void check_texture(const Texture& texture, const Findings::OfTexture& found, const std::string& label) {
  const recipe::Form& form = texture.form;
  for (const Call& call : calls_in(found)) {
    if (call.space == form.space) continue;
    constexpr std::array paths{"tex1dfetch",    "tex1d",         "tex2d",   "tex3d",
                               "tex1d_layered", "tex2d_layered", "cubemap", "cubemap_layered"};
    throw InputError(fmt::format(
        R"({}: the kernel reads {} by {}, but here it is a {}. Give it "path": "{}", and an extent to suit.)", label,
        texture.name, call.name, spelling(form.path), paths.at(static_cast<std::size_t>(call.space))));
  }
  const bool gives_integers = form.format.is_integer();
  if ((found.types & (gives_integers ? 0xf0U : 0x0fU)) == 0) return;
  throw InputError(fmt::format("{}: the kernel reads {} as {}, but {} gives {}. Name a format such as {}.", label,
                               texture.name, gives_integers ? "floats" : "integers", to_string(form.format),
                               gives_integers ? "integers" : "floats", gives_integers ? "unorm8 or f32" : "u8 or s32"));
}

std::string why_it_stays(const Texture& texture, const Findings::OfTexture& found) {
  if (std::string reason = why_no_loads(texture); !reason.empty()) return reason;
  if (found.reads == 0) return "none of CUDA's texture functions reads it";
  if (has_call(found, Call::Kind::gradient)) return "the unit chooses its level from gradients";
  if (found.differing == 0) return {};
  const auto [x, y, z] = found.differs_at;
  return fmt::format("plain loads would give other values in {} of its reads, as at ({:g}, {:g}, {:g})",
                     count_text(found.differing), x, y, z);
}

std::string texture_text(const Texture& texture, const Findings::OfTexture& found, const Reading& reading) {
  std::string text;
  if (found.reads > 0) {
    text = fmt::format("{}: {} reads by {}, {} of them out of range", texture.name, count_text(found.reads),
                       join(call_names(found), " and "),
                       found.outside == 0 ? "none" : percent(share_of(found.outside, found.reads)));
    if (found.touched_bytes > 0) text += ", touch " + advise::bytes_text(static_cast<double>(found.touched_bytes));
    text += reading.at_centres ? ". All fall on a texel's centre, so loads need not blend. " : ". ";
  }
  if (!reading.why_it_stays.empty())
    text += fmt::format("{} stays a texture, since {}. ", texture.name, reading.why_it_stays);
  return text.substr(0, text.size() - 1);
}

}  // namespace

void check_findings(const Study& study, const std::string& launch_label) {
  constexpr double most_between_runs = 0.05;
  const Launch& launch = study.launch;
  for (std::size_t i = 0; i < launch.arrays.size(); ++i) {
    const Findings::OfArray& found = study.findings.arrays.at(i);
    if (found.is_overrun) {
      throw InputError(
          fmt::format("{}: the kernel writes past the end of {}. Give that a larger extent, or launch fewer threads.",
                      launch_label, launch.arrays[i].name));
    }
    if (found.between_runs.rms > most_between_runs) {
      throw InputError(fmt::format(
          "{}: two runs of the kernel as written give values of {} that are {} of its range apart, so no contender "
          "could be "
          "checked. Mend its race, or if it keeps state in a __device__ variable, give that a value in \"constants\".",
          launch_label, launch.arrays[i].name, percent(found.between_runs.rms)));
    }
  }
  for (std::size_t i = 0; i < launch.textures.size(); ++i)
    check_texture(launch.textures[i], study.findings.textures.at(i), launch_label);
  if (study.outputs().empty()) {
    throw InputError(
        launch_label +
        ": the kernel changes none of its arrays: its outputs are never written, or only with zeros. So no "
        "contender could be checked. Check its sizes and its constants.");
  }
}

std::vector<Reading> readings_of(const Study& study, bool has_unseen_reads) {
  const auto all = std::span(study.findings.textures).first(study.launch.textures.size());
  const bool could_be_any = has_unseen_reads && std::ranges::count(all, 0U, &Findings::OfTexture::reads) == 0;
  std::vector<Reading> readings;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Texture& texture = study.launch.textures[i];
    const recipe::Form& form = texture.form;
    const bool has_centres = form.by_unit && !form.is_mipmap() && !is_cube(form.space) && all[i].reads > 0;
    const bool is_unseen = could_be_any || (has_unseen_reads && all[i].reads == 0);
    const bool at_centres = has_centres && std::ranges::count(all[i].at_centres, true) == 3;
    std::array<bool, 3> some{};
    if (has_centres && !at_centres) std::copy_n(all[i].at_centres.begin(), filtered_axes(form.space), some.begin());
    readings.push_back({at_centres, some, has_call(all[i], Call::Kind::gather), all[i].types,
                        is_unseen
                            ? "the kernel has a texture instruction that cannot be redirected, such as one in assembly"
                            : why_it_stays(texture, all[i])});
  }
  return readings;
}

std::vector<std::string> findings_text(const Study& study) {
  const Launch& launch = study.launch;
  std::vector<std::string> lines;
  lines.reserve(launch.arrays.size());
  for (std::size_t i = 0; i < launch.textures.size(); ++i)
    lines.push_back(texture_text(launch.textures[i], study.findings.textures.at(i), study.readings[i]));
  for (std::size_t i = 0; i < launch.arrays.size(); ++i) {
    const Findings::OfArray& found = study.findings.arrays.at(i);
    const std::string& name = launch.arrays[i].name;
    if (found.unwritten_share > 0)
      lines.push_back(fmt::format("{} is never written.",
                                  found.unwritten_share == 1 ? name : percent(found.unwritten_share) + " of " + name));
    if (found.is_changed && launch.arrays[i].role == Array::Role::input)
      lines.push_back(name + " is written too, so it is checked as an output.");
    if (found.between_runs.largest > 0) {
      lines.push_back(fmt::format(
          "{} differs between two runs of the kernel as written, by up to {} of its range. Every error includes that.",
          name, percent(found.between_runs.largest)));
    }
  }
  if (study.findings.needs_restoring) {
    lines.push_back(
        fmt::format("The kernel's work depends on what it has written, so each pass first puts that back. Every time "
                    "includes {} for this.",
                    duration_text(study.findings.restoring_ns)));
  }
  return lines;
}

Json findings_json(const Study& study) {
  const Launch& launch = study.launch;
  Json json{{"textures", Json::array()}, {"outputs", Json::array()}};
  for (std::size_t i = 0; i < launch.textures.size(); ++i) {
    const Findings::OfTexture& found = study.findings.textures.at(i);
    const Reading& reading = study.readings[i];
    json["textures"].push_back({{"name", launch.textures[i].name},
                                {"reads", found.reads},
                                {"calls", call_names(found)},
                                {"out_of_range_share", share_of(found.outside, found.reads)},
                                {"touched_bytes", found.touched_bytes > 0 ? Json(found.touched_bytes) : Json()},
                                {"at_centres", reading.at_centres},
                                {"stays", reading.why_it_stays.empty() ? Json() : Json(reading.why_it_stays)}});
  }
  for (std::size_t i = 0; i < launch.arrays.size(); ++i) {
    const Findings::OfArray& found = study.findings.arrays.at(i);
    if (!found.is_changed && launch.arrays[i].role != Array::Role::output) continue;
    json["outputs"].push_back({{"name", launch.arrays[i].name},
                               {"unwritten_share", found.unwritten_share},
                               {"between_runs", found.between_runs.largest}});
  }
  return json;
}

}  // namespace texbench::own
