#include "commands/advise/kernel/running.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "measure/blocks.hpp"
#include "recipe/checks.hpp"
#include "texbench/cuda.hpp"

namespace texbench::own {
namespace {

// After each array, to show a write past its end.
constexpr std::size_t guard_bytes = 4096;
constexpr char guard = 0x5a;

Kernel noise_kernel(const Host& host, const Array& array) {
  const recipe::Helper noise = recipe::make_noise("any", array.element.scalar.value_or(Scalar::u8), 0);
  return Kernel(*recipe::compiled(host, recipe::Recipe().helper_file(noise.source, noise.uses), noise.launch.kernel));
}

// Its name would only keep it from being shared in the cache.
recipe::Form nameless(recipe::Form form) { return form.name = "input", form; }

std::string downloaded(const Host& host, const void* from, std::size_t bytes) {
  std::string content(bytes, '\0');
  host.download(std::span(content), from);
  return content;
}

}  // namespace

void name_helpers(const Host& host, const Launch& launch, std::span<const Way* const> ways) {
  for (const Array& array : launch.arrays) {
    if (array.is_noise()) noise_kernel(host, array);
  }
  for (const Way* way : ways) {
    if (!is_plain(way->form.path)) host.check_image(way->form.texture_request());
    filling_for(host, nameless(way->form));
  }
}

Arrays::Arrays(const Host& host, const Launch& launch) : host_(host), launch_(launch) {
  for (const Array& array : launch.arrays) {
    std::byte* memory = memory_.emplace_back(host.create_buffer<std::byte>(array.bytes() + guard_bytes));
    host.fill(memory + array.bytes(), guard, guard_bytes);
    if (array.role == Array::Role::texels) start(memory_.size() - 1);
  }
}

std::string Arrays::download(std::size_t array) const {
  return downloaded(host_, at(array), launch_.arrays[array].bytes());
}

bool Arrays::is_overrun(std::size_t array) const {
  return downloaded(host_, at(array) + launch_.arrays[array].bytes(), guard_bytes) != std::string(guard_bytes, guard);
}

void Arrays::start(std::size_t array) const {
  const Array& own = launch_.arrays[array];
  if (own.content) return host_.upload(at(array), std::span(own.content->bytes));
  if (!own.is_noise()) return host_.fill(at(array), 0, own.bytes());
  launch(host_, noise_kernel(host_, own), 1024, 256, at(array), own.numbers, static_cast<unsigned>(array + 1));
}

Running::Running(const Host& host, const Launch& launch, const Arrays& arrays, const Built& built,
                 std::span<const Way* const> ways)
    : host_(host),
      launch_(launch),
      arrays_(arrays),
      built_(built),
      ways_(ways.begin(), ways.end()),
      module_(built.code, launch.kernel) {
  for (std::size_t i = 0; i < ways.size(); ++i) {
    const recipe::Form& form = ways[i]->form;
    forms_.emplace_back(host, form, arrays.at(launch.textures[i].array), form.memory_texels());
    fillings_.push_back(filling_for(host, nameless(form)));
  }
  queue_uploads();
  for (const Blob& argument : launch.arguments) arguments_.push_back(patched(argument));
  for (const std::string& argument : arguments_)
    pointers_.push_back(argument.data()), sizes_.push_back(argument.size());
}

std::string Running::patched(const Blob& blob) const {
  std::string bytes = blob.bytes;
  for (const auto& [offset, is_texture, index] : blob.patches) {
    const std::uint64_t value = is_texture ? handle(index) : reinterpret_cast<std::uint64_t>(arrays_.at(index));
    std::memcpy(&bytes[offset], &value, sizeof value);
  }
  return bytes;
}

std::vector<Dim3> Running::blocks() const {
  std::vector<Dim3> blocks;
  if (launch_.block) blocks.push_back(*launch_.block);
  if (const auto all = launch_.threads; all && !launch_.block) {
    for (const Dim shape : block_candidates("auto", all->z > 1 ? 3 : all->y > 1 ? 2 : 1, {all->x, all->y, all->z}))
      blocks.emplace_back(shape[0], shape[1], shape[2]);
  }
  const std::uint32_t most = module_.kernel().max_block_threads;
  std::erase_if(blocks, [&](Dim3 block) {
    return block.x * block.y * block.z > most || std::max(launch_.grid_for(block).y, launch_.grid_for(block).z) > 65535;
  });
  if (!blocks.empty()) return blocks;
  throw Skip(Cause::hardware,
             fmt::format("its registers or its __launch_bounds__ allow a block of at most {} threads", most));
}

void Running::start() const {
  for (std::size_t i = 0; i < launch_.arrays.size(); ++i) {
    const Array& array = launch_.arrays[i];
    if (array.content && !array.content->patches.empty()) {
      const std::string bytes = patched(*array.content);
      host_.upload(arrays_.at(i), std::span(bytes));
    } else if (array.role != Array::Role::texels) {
      arrays_.start(i);
    }
  }
  for (std::size_t i = 0; i < launch_.constants.size(); ++i) {
    const std::string bytes = patched(launch_.constants[i].value);
    host_.upload(module_.variable(built_.variables[i]), std::span(bytes));
  }
}

bool Running::has_changed_constants() const {
  for (std::size_t i = 0; i < launch_.constants.size(); ++i) {
    const std::string bytes = patched(launch_.constants[i].value);
    if (downloaded(host_, module_.variable(built_.variables[i]), bytes.size()) != bytes) return true;
  }
  return false;
}

void Running::restore_before_passes(std::span<const std::size_t> arrays) {
  const auto keep = [&](void* memory, std::size_t bytes) {
    restoring_.push_back({memory, host_.create_buffer<std::byte>(bytes), bytes});
    check(cudaMemcpyAsync(restoring_.back().from, memory, bytes, cudaMemcpyDeviceToDevice, stream_of(host_)),
          "copying");
  };
  for (const std::size_t array : arrays) keep(arrays_.at(array), launch_.arrays[array].bytes());
  for (std::size_t i = 0; i < launch_.constants.size(); ++i)
    keep(module_.variable(built_.variables[i]), launch_.constants[i].value.bytes.size());
}

void Running::queue_restoring() const {
  for (const auto& [to, from, bytes] : restoring_)
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream_of(host_)), "copying");
}

void Running::queue_pass(Dim3 block) const {
  const Dim3 grid = launch_.grid_for(block);
  queue_restoring();
  host_.launch(module_.kernel(), {sizeof(texbench_kernel_launch),
                                  {grid.x, grid.y, grid.z},
                                  {block.x, block.y, block.z},
                                  static_cast<std::uint32_t>(launch_.shared_bytes),
                                  pointers_.data(),
                                  sizes_.data(),
                                  static_cast<std::uint32_t>(sizes_.size())});
}

void Running::queue_uploads() const {
  for (std::size_t i = 0; i < ways_.size(); ++i) forms_[i].queue_upload(host_, ways_[i]->form, fillings_[i]);
}

}  // namespace texbench::own
