#include "recipe/execution.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "recipe/source/tensor_map.cuh"
#include "texbench/cuda.hpp"

namespace texbench::recipe {
namespace {

const Buffer& buffer_named(const Recipe& recipe, const std::string& name) {
  return *std::ranges::find(recipe.buffers, name, &Buffer::name);
}

[[noreturn]] void refuse(const Recipe& recipe, const Check& check, const Errors& errors, std::int64_t count) {
  std::array<char, 300> text{};
  static_cast<void>(std::snprintf(
      text.data(), text.size(),
      "wrong output: number %llu of %s is %.9g, where exact arithmetic gives %.9g within %.3g of the range. %llu were "
      "wrong in %lld outputs, with %s",
      static_cast<unsigned long long>(errors.where), check.arguments.front().text.c_str(), errors.found, errors.wanted,
      check.tolerance, static_cast<unsigned long long>(errors.wrong), static_cast<long long>(count),
      recipe.variant.c_str()));
  throw std::runtime_error(text.data());
}

}  // namespace

Execution::Execution(const Host& host, std::vector<Recipe> variants) : variants_(std::move(variants)) {
  const Recipe& first = variants_.at(0);
  for (const Stored& stored : first.forms) {
    if (!is_plain(stored.form.path)) host.check_image(stored.form.texture_request());
  }
  for (const Helper& helper : first.making)
    making_.push_back(compiled(host, first.helper_file(helper.source, helper.uses), helper.launch.kernel));
  for (const Check& check : first.checks)
    checking_.push_back(compiled(host, first.helper_file(check.source, check.uses), check.kernel));
  digest_ = compiled(host, first.helper_file(Template().expand("digest.cuh"), Uses::nothing), "digest");
  for (const Recipe& recipe : variants_) {
    Compiled& own = compiled_.emplace_back(
        Compiled{compiled(host, recipe.kernel_file(), kernel_namespace + ("::" + recipe.pass.at(0).kernel)), {}, {}});
    for (const Helper& helper : recipe.arranging)
      own.arranging.push_back(compiled(host, recipe.helper_file(helper.source, helper.uses), helper.launch.kernel));
    for (const Stored& stored : recipe.forms) own.fillings.push_back(filling_for(host, stored.form));
  }
}

void Execution::prepare(const Host& host) {
  const Recipe& first = variants_.front();
  const auto most = [&](const auto& measure) { return measure(*std::ranges::max_element(variants_, {}, measure)); };
  for (std::size_t i = 0; i < first.buffers.size(); ++i) {
    const Buffer& buffer = first.buffers[i];
    const std::int64_t bytes = most([&](const Recipe& recipe) { return recipe.buffers.at(i).bytes(); });
    // A digest takes whole words.
    buffers_[buffer.name] = host.create_buffer<std::byte>(buffer.role == Buffer::Role::output ? bytes + 3 : bytes);
    if (buffer.numbers) host.upload(buffers_[buffer.name], std::span(*buffer.numbers));
  }
  for (std::size_t i = 0; i < first.forms.size(); ++i) {
    const auto& [form, source, offsets, is_charged] = first.forms[i];
    const std::int64_t room = most([&](const Recipe& recipe) { return recipe.forms.at(i).form.memory_texels(); });
    for (const std::int64_t offset : offsets)
      forms_[form.name].emplace_back(host, form,
                                     buffers_.at(source) + (offset * buffer_named(first, source).element_bytes), room);
  }
  scratch_ = host.create_buffer<Errors>(1);
  filled_by_.assign(first.forms.size(), digest_);
  for (std::size_t i = 0; i < making_.size(); ++i) ready(host, making_[i], first.making[i].launch).queue(host);
}

void Execution::choose(const Host& host, std::size_t variant) {
  chosen_ = variant;
  const Recipe& recipe = chosen();
  const Compiled& own = compiled_[variant];
  for (std::size_t i = 0; i < recipe.forms.size(); ++i) {
    const Form& form = recipe.forms[i].form;
    if (std::exchange(filled_by_[i], own.fillings[i].fill) == own.fillings[i].fill) continue;
    for (const OnGpu& copy : forms_.at(form.name)) copy.queue_upload(host, form, own.fillings[i]);
  }
  for (const TensorMap& map : recipe.tensor_maps) {
    check(describe_rows(&tensor_maps_[map.name], buffers_.at(map.buffer), map.row_bytes, map.rows, map.box_bytes,
                        map.box_rows),
          "describing rows to the copy engine");
  }
  for (std::size_t i = 0; i < own.arranging.size(); ++i)
    ready(host, own.arranging[i], recipe.arranging[i].launch).queue(host);
  pass_.clear();
  for (const Launch& launch : recipe.pass) pass_.push_back(ready(host, own.timed, launch));
  fill_outputs(host, 0xff);
}

Execution::Ready Execution::ready(const Host& host, const texbench_kernel* kernel, const Launch& launch) const {
  Ready made{kernel, &launch};
  made.values.reserve(launch.arguments.size());
  for (const Argument& argument : launch.arguments) {
    using enum Argument::Kind;
    std::uint64_t& value = made.values.emplace_back(argument.kind == seed ? host.seed() : argument.bits);
    if (argument.kind == buffer) value = reinterpret_cast<std::uint64_t>(buffers_.at(argument.text));
    if (argument.kind == handle) value = forms_.at(argument.text).at(argument.copy).handle();
    if (argument.kind == memory) value = forms_.at(argument.text).at(argument.copy).memory();
    const bool is_map = argument.kind == tensor_map;
    made.pointers.push_back(is_map ? static_cast<const void*>(&tensor_maps_.at(argument.text)) : &value);
    made.sizes.push_back(is_map ? sizeof(EncodedMap) : argument.bytes);
  }
  return made;
}

void Execution::Ready::queue(const Host& host) const {
  const auto& [name, grid, block, arguments, shared_bytes] = *launch;
  host.launch(*kernel, {sizeof(texbench_kernel_launch),
                        {grid.x, grid.y, grid.z},
                        {block.x, block.y, block.z},
                        static_cast<std::uint32_t>(shared_bytes),
                        pointers.data(),
                        sizes.data(),
                        static_cast<std::uint32_t>(sizes.size())});
}

void Execution::run(const Host& host, unsigned passes) const {
  for (unsigned pass = 0; pass < passes; ++pass) {
    for (const Ready& launch : pass_) launch.queue(host);
  }
}

void Execution::fill_outputs(const Host& host, std::uint8_t byte) const {
  for (const Buffer& buffer : chosen().buffers) {
    if (buffer.role == Buffer::Role::output) host.fill(buffers_.at(buffer.name), byte, buffer.bytes());
  }
}

std::uint64_t Execution::digest_after_pass(const Host& host, std::uint8_t fill) const {
  fill_outputs(host, fill);
  run(host, 1);
  host.fill(scratch_, 0, sizeof(Errors));
  for (const Buffer& buffer : chosen().buffers) {
    if (buffer.role != Buffer::Role::output) continue;
    launch(host, Kernel(*digest_), std::uint64_t{8} * host.sm_count(), 256, buffers_.at(buffer.name),
           divide_up<std::int64_t>(buffer.bytes(), 4), scratch_);
  }
  std::uint64_t digest = 0;
  host.download(std::span(&digest, 1), scratch_);
  return digest;
}

Errors Execution::run_checks(const Host& host, const std::vector<Check>& checks, double taps) const {
  Errors errors{};
  host.fill(scratch_, 0, sizeof errors);
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const Check& check = checks[i];
    const std::int64_t count = check.count_within(taps);
    Launch launch{check.kernel, Check::blocks, Check::threads, check.arguments};
    launch.arguments.insert(launch.arguments.end(), {number(count), seed(), number(check.tolerance),
                                                     number(reinterpret_cast<std::int64_t>(scratch_))});
    ready(host, checking_.at(i), launch).queue(host);
    host.download(std::span(&errors, 1), scratch_);
    if (errors.wrong > 0) refuse(chosen(), check, errors, count);
  }
  return errors;
}

void Execution::check_briefly(const Host& host) const { run_checks(host, chosen().checks, 0x1p21); }

void Execution::queue_charged_uploads(const Host& host) const {
  for (std::size_t i = 0; i < chosen().forms.size(); ++i) {
    const Stored& stored = chosen().forms[i];
    if (!stored.is_charged) continue;
    for (const OnGpu& copy : forms_.at(stored.form.name))
      copy.queue_upload(host, stored.form, compiled_[chosen_].fillings[i]);
  }
}

void Execution::verify(const Host& host) const {
  const Recipe& recipe = chosen();
  // Over two different fills, so that an output which is never written, or a race, shows wherever it is.
  if (digest_after_pass(host, 0) != digest_after_pass(host, 0xff)) {
    throw std::runtime_error(
        "two passes gave different outputs: part of the output is not written, or there is a race, with " +
        recipe.variant);
  }
  const Errors errors = run_checks(host, recipe.checks, Check::thorough_taps);
  if (!recipe.narrow_pass.empty()) {
    fill_outputs(host, 0);
    for (const Launch& launch : recipe.narrow_pass) ready(host, compiled_[chosen_].timed, launch).queue(host);
    run_checks(host, recipe.narrow_checks, 0x1p23);
  }
  std::int64_t checked = 0;
  std::int64_t extra_bytes = 0;
  for (const Check& check : recipe.checks) checked += check.count_within(Check::thorough_taps);
  for (const Stored& stored : recipe.forms)
    extra_bytes += stored.is_charged ? stored.form.extra_bytes() * std::ssize(stored.offsets) : 0;
  host.metric("max_error", errors.largest);
  host.metric("rms_error", std::sqrt(errors.squares / static_cast<double>(errors.count)));
  host.metric("outputs_checked", static_cast<double>(checked));
  host.metric("extra_bytes", static_cast<double>(extra_bytes));
  // Timed only now: while cases are being set up, the driver is still clearing what the last ones freed.
  host.metric("setup_ns", extra_bytes == 0 ? 0 : 1e9 * host.seconds_of([&] { queue_charged_uploads(host); }));
}

}  // namespace texbench::recipe
