// texbench check
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/check/random_cases.hpp"
#include "commands/commands.hpp"
#include "device/calibration.hpp"
#include "device/probe/agreement.hpp"
#include "results/context.hpp"
#include "support/columns.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "worker/child.hpp"
#include "worker/measure.hpp"

namespace texbench {
namespace {

struct CheckArguments {
  std::string device = "gpu";
  std::string output = "texbench-check.json";
  std::uint32_t seed = 1;
  bool force = false;
};

Json peaks_json(const Peaks& peaks) {
  return {{"loads", peaks.load},
          {"tex1dfetch", peaks.fetch},
          {"surf2d", peaks.surface},
          {"surf3d", peaks.deep_surface},
          {"tex2d point", peaks.point},
          {"tex2d linear", peaks.bilinear},
          {"tex2d_pitch linear", peaks.pitched_bilinear},
          {"tex3d linear", peaks.trilinear},
          {"tex2d_gather", peaks.gather},
          {"tex2d_gather of 8 bits", {peaks.narrow_gather}},
          {"cubemap_layered", {peaks.layered_cube}},
          {"bytes from L2", {peaks.l2_bytes_per_clock_per_sm}}};
}

Json hardware_json(const CheckArguments& arguments) {
  const auto device = open_device(arguments.device, arguments.seed);
  const Peaks peaks = measured_peaks(*device);
  const auto published = published_peaks(device->info());
  Json json{{"calibration",
             {{"measured", peaks_json(peaks)},
              {"published", published ? peaks_json(*published) : Json()},
              {"dram_bytes_per_second", peaks.dram_bytes_per_second}}},
            {"sampler", Json::object()},
            {"sampler_misses", Json::array()}};
  const Agreement agreement = agreement_with_gpu(arguments.seed);
  for (const auto& [mode, score] : agreement.modes)
    json["sampler"][mode] = {{"lookups", score.lookups},
                             {"same_bits", score.same_bits},
                             {"beyond_bound", score.beyond_bound},
                             {"refused", score.refused}};
  for (const auto& [mode, texture, seed, at, on_gpu, modelled, is_within_bound] : agreement.misses) {
    // As bits, which hold NaN too.
    const auto bits = [](std::array<float, 3> numbers) { return std::bit_cast<std::array<std::uint32_t, 3>>(numbers); };
    json["sampler_misses"].push_back({{"mode", mode},
                                      {"texture", texture},
                                      {"seed", seed},
                                      {"position_bits", bits({at.x, at.y, at.z})},
                                      {"index", at.index},
                                      {"layer", at.layer},
                                      {"level", at.level},
                                      {"gradient_bits", at.use_gradients ? Json{bits(at.dx), bits(at.dy)} : Json()},
                                      {"gpu", on_gpu},
                                      {"model", modelled},
                                      {"within_bound", is_within_bound}});
  }
  return json;
}

// A crash there is a finding too.
Json hardware_in_child(const CheckArguments& arguments) {
  Child child([&](Channel& channel) { channel.send(Topic::done, json_text(hardware_json(arguments))); });
  const auto answer = child.channel().receive(Channel::forever);
  child.end(1);
  if (answer && answer->topic == Topic::done) return parse_own_json(answer->body);
  return {{"hardware_error", answer ? answer->body : "the process crashed"}};
}

Json cases_json(const Result& result) {
  Json json = Json::array();
  for (const Row& row : result.rows) {
    const Measurement* measured = row.measured();
    json.push_back({{"name", row.name},
                    {"status", spelling(row.status())},
                    {measured != nullptr ? "verification" : "reason",
                     measured != nullptr ? measured->verification : row.reason()}});
  }
  return json;
}

void print_table(const Cells& titles, std::vector<Cells> rows, const char* alignment) {
  for (const auto& line : column_lines(titled(titles, std::move(rows)), alignment)) fmt::print("{}\n", line);
  fmt::print("\n");
}

// Gives the number of lookups that are beyond the sampler's bound.
std::int64_t print_hardware(const Json& found) {
  std::int64_t beyond = 0;
  std::vector<Cells> modes;
  for (const auto& [mode, score] : found["sampler"].items()) {
    const auto count = [&score](const char* key) { return score[key].get<std::int64_t>(); };
    beyond += count("beyond_bound");
    modes.push_back({mode, fmt::format("{} of {}", count("same_bits"), count("lookups")),
                     std::to_string(count("beyond_bound")),
                     count("refused") > 0 ? std::to_string(count("refused")) : ""});
  }
  print_table({"the sampler", "the GPU's bits", "beyond its bound", "textures refused"}, std::move(modes), "<>>>");
  std::vector<Cells> ceilings;
  const Json& published = found["calibration"]["published"];
  const auto text = [](const Json& rates) {
    return fmt::format("{:.3g}", fmt::join(rates.get<std::vector<double>>(), ", "));
  };
  for (const auto& [path, rates] : found["calibration"]["measured"].items())
    ceilings.push_back({path, text(rates), published.is_null() ? "" : text(published[path])});
  print_table({"a clock an SM, for 4, 8 and 16 bytes", "measured", "published"}, std::move(ceilings), "<<<");
  return beyond;
}

Exit check_command(const CheckArguments& arguments) {
  if (arguments.device == "cpu" || arguments.device == "all")
    throw InputError("--device: check is for one GPU. Give its number, or leave this out.");
  check_writable(arguments.output, arguments.force);
  const Catalog catalog = load_shipped_and({});
  std::vector<std::vector<Case>> groups;
  for (Case& subject : random_cases(catalog.benchmarks, arguments.seed)) groups.push_back({std::move(subject)});
  RunRequest request;
  request.groups = groups;
  request.plugins = catalog.plugins;
  request.options = {.device = arguments.device == "auto" ? "gpu" : arguments.device,
                     .seed = arguments.seed,
                     .time_limit_seconds = 20};
  const Result result = measure(request).record;

  Json found{{"texbench_check", 1},         {"version", result.version}, {"commit", result.commit},
             {"compiler", result.compiler}, {"seed", arguments.seed},    {"device", device_json(result.device)},
             {"cases", cases_json(result)}};
  found.update(hardware_in_child(arguments));
  write_file(arguments.output, json_text(found, 1) + '\n', arguments.force);

  fmt::print("{}, compute capability {}\n\n", printable(result.device.name), result.device.compute_capability);
  const bool has_error = found.contains("hardware_error");
  if (has_error)
    fmt::print("FAILED to calibrate and to compare the sampler: {}\n",
               printable(found["hardware_error"].get<std::string>()));
  const bool works = !has_error && print_hardware(found) == 0 && result.count(Status::failed) == 0;
  for (const Row& row : result.rows) {
    if (row.status() == Status::failed) fmt::print("FAILED {}\n", printable(row.name + ": " + row.reason()));
  }
  fmt::print("Of {} random cases, {} failed and {} were skipped.\n", result.rows.size(), result.count(Status::failed),
             result.count(Status::skipped));
  fmt::print(
      "{} {} has all this, and nothing about you or your machine but its GPU and driver.\n",
      works ? "texbench works on this GPU." : "texbench doesn't fully work on this GPU. Please send the file in:",
      printable(arguments.output));
  return works ? Exit::done : Exit::failed;
}

}  // namespace

Action declare_check(CommandLine& line) {
  const auto given = std::make_shared<CheckArguments>();
  line.add("-o,--output", given->output, "The file to write; texbench-check.json by default").shown_as("FILE");
  line.add("--force", given->force, "Replace it if it exists");
  line.add("--device", given->device, "gpu (the default), or CUDA's ordinal").shown_as("DEVICE");
  line.add("--seed", given->seed, "Of the cases and the lookups; 1 by default").shown_as("N");
  line.footer("Example:\n  texbench check -o my-card.json\n\nSee docs/other-cards.md.");
  return [given] { return check_command(*given); };
}

}  // namespace texbench
