// texbench fit
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "config/value.hpp"
#include "device/gpu/properties.hpp"
#include "fit/answer.hpp"
#include "fit/gpu_file.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace texbench {
namespace {

template <class Word>
std::vector<std::string> spellings() {
  return {Spellings<Word>::all.begin(), Spellings<Word>::all.end()};
}

template <class Word>
Word word_from(std::string_view option, const std::string& text) {
  if (const auto word = parse_word<Word>(text)) return *word;
  const auto known = spellings<Word>();
  throw InputError(fmt::format("{}: unknown value {}.{} The values are {}.", option, in_quotes(text),
                               did_you_mean(text, known), join(known, ", ")));
}

Format format_from(const std::string& text) {
  if (const auto format = parse_format(text)) return *format;
  if (text.ends_with("x3")) {
    if (const auto scalar = parse_word<Scalar>(text.substr(0, text.size() - 2))) return {*scalar, 3};
  }
  std::vector<std::string> known;
  known.reserve(all_formats.size());
  for (const Format format : all_formats) known.push_back(to_string(format));
  throw InputError(fmt::format("--format: unknown value {}.{} A format is one of {}, alone or with x2, x3 or x4.",
                               in_quotes(text), did_you_mean(text, known), join(spellings<Scalar>(), ", ")));
}

Extent extent_from(const std::string& text, Space space) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(fmt::format("--extent: {} Give W, WxH or WxHxD in texels, each 1 or more.", cause));
  };
  std::vector<std::int64_t> sides;
  try {
    for (const auto& side : split(text, 'x')) sides.push_back(parse_integer(side));
  } catch (const ValueError& error) {
    throw refusal(error.what());
  }
  if (sides.empty() || sides.size() > 3)
    throw refusal(fmt::format("{} has {}.", in_quotes(text), counted(sides.size(), "side")));
  for (const auto side : sides) {
    if (side < 1) throw refusal(fmt::format("{} has a side of {}.", in_quotes(text), side));
  }
  if (sides.size() == 1) sides.push_back(is_cube(space) ? sides[0] : 1);
  if (sides.size() == 2) sides.push_back(is_cube(space) ? 6 : 1);
  // CUDA gives the layers of a 1D texture as its depth.
  if (space == Space::line_layers && sides[1] == 1) std::swap(sides[1], sides[2]);
  return {sides[0], sides[1], sides[2]};
}

std::uint64_t bytes_from(std::string_view option, const std::string& text) {
  try {
    return static_cast<std::uint64_t>(parse_size(text));
  } catch (const ValueError& error) {
    throw InputError(fmt::format("{}: {} Give bytes, such as 4096 or 4KiB.", option, error.what()));
  }
}

fit::Question question_from(const FitArguments& arguments) {
  fit::Question question;
  question.path = word_from<Path>("--path", arguments.path);
  question.format = format_from(arguments.format);
  question.extent = extent_from(arguments.extent, info(question.path).space);
  if (arguments.pitch) question.pitch_bytes = bytes_from("--pitch", *arguments.pitch);
  question.offset_bytes = bytes_from("--offset", arguments.offset);
  question.filter = word_from<Filter>("--filter", arguments.filter);
  question.address = word_from<Address>("--address", arguments.address);
  question.normalized = arguments.normalized;
  question.seamless = arguments.seamless;
  if (!arguments.mip_filter.empty()) {
    if (question.path != Path::tex2d) throw InputError("--mip-filter: fit judges mipmaps on --path tex2d only.");
    question.mip_filter = word_from<Filter>("--mip-filter", arguments.mip_filter);
  }
  return question;
}

DeviceInfo gpu_present(int ordinal) {
  if (ordinal < 0) throw InputError("--device: GPUs are numbered from 0.");
  try {
    return gpu::select_device(ordinal);
  } catch (const DeviceError& error) {
    // The runner's way out is none here.
    constexpr std::string_view theirs = "use --device cpu";
    std::string message = error.what();
    if (const auto place = message.find(theirs); place != std::string::npos) {
      message.replace(place, theirs.size(), "name a result file of the GPU, such as --gpu h100");
    }
    throw DeviceError(message);
  }
}

}  // namespace

Exit fit_command(const FitArguments& arguments) {
  const fit::Question question = question_from(arguments);
  const DeviceInfo device = arguments.gpu ? fit::read_gpu(*arguments.gpu) : gpu_present(arguments.device);
  fmt::print("{}", fit::answer_text(question, device));
  return fit::objections(question, device).empty() ? Exit::done : Exit::failed;
}

}  // namespace texbench
