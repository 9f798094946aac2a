// Tight row-major data on its way into the form that a kernel reads. A lookup is one texel moved.
#pragma once

#include <texbench/fill.hpp>

#include "destination.hpp"
#include "device/compare.hpp"

// `Self` gives `queue_pass(host, block)`.
template <class Self>
class Copying : public texbench::Work {
 public:
  void run(const Host& host, Dim3 block, unsigned passes) {
    for (unsigned pass = 0; pass < passes; ++pass) static_cast<Self*>(this)->queue_pass(host, block);
    last_block_ = block;
  }

  void verify(const Host& host) {
    // Another block shape may have written what this one missed.
    host.clear_image(*image_);
    run(host, last_block_, 1);
    texbench_image copy = *image_;
    if (copy.memory == nullptr) {
      copy.row_stride = static_cast<std::int32_t>(request_.extent.x);
      copy.slice_stride = static_cast<std::int32_t>(request_.extent.x * request_.extent.y);
      copy.memory = unpacked_;
      host.unpack_image(*image_, unpacked_);
    }
    auto* on_device = host.create_buffer<unsigned long long>(1);
    texbench::launch(
        host, compare_, striding_grid(host), 256,
        Comparison{static_cast<const unsigned char*>(source_), copy, request_.layout, filtered_axes(request_.space),
                   format_.texel_bytes(), request_.format.texel_bytes(), request_.extent},
        on_device);
    unsigned long long wrong = 0;
    host.download(std::span(&wrong, 1), on_device);
    if (wrong != 0)
      throw std::runtime_error(std::to_string(wrong) + " of " + std::to_string(request_.extent.count()) +
                               " texels read back wrong");
  }

 private:
  friend Self;
  Copying() = default;

  void choose_for_any_copy(const Host& host, Layout layout) {
    request_ = destination_.request({format_.scalar, format_.channels == 3 ? 4 : format_.channels});
    request_.layout = layout;
    generate_ = texbench::Kernel(host, "generate.cuh", "generate_kernel");
    compare_ = texbench::Kernel(host, "compare.cuh", "compare_kernel");
  }

  texbench::WorkPlan set_up(const Host& host) {
    image_ = &host.create_image(request_);
    const std::int64_t texels = request_.extent.count();
    source_ = noise_of(host, generate_, texels * format_.texel_bytes());
    if (image_->memory == nullptr) {
      array_ = resource_of(*image_).res.array.array;
      unpacked_ = host.create_buffer<std::byte>(texels * request_.format.texel_bytes());
    }
    return {static_cast<std::uint64_t>(texels), static_cast<std::uint64_t>(format_.texel_bytes())};
  }

  // The kernel runs any block that a case names, but the runner's own shapes don't suit it.
  texbench::WorkPlan set_up_fill(const Host& host) {
    texbench::WorkPlan plan = set_up(host);
    plan.block_dimensions = 3;
    if (host.param("block") == std::string_view("auto"))
      plan.blocks = {usual_fill_block(request_.extent), {4, 8, 8}, {4, 16, 4}, {8, 4, 16}, {16, 2, 8}, {16, 8, 4}};
    return plan;
  }

  [[nodiscard]] texbench::Rows source_rows() const { return {source_, request_.extent, format_.texel_bytes()}; }

  void queue_memcpy(const Host& host, void* from, cudaMemcpyKind kind) const {
    const std::size_t texel_bytes = format_.texel_bytes();
    const auto [width, height, depth] = cuda_extent(request_.extent);
    // Plain memory needs no pitch, so it is one run of bytes.
    if (is_plain(request_.path) && image_->row_stride == request_.extent.x) {
      return check(cudaMemcpyAsync(image_->memory, from, width * height * depth * texel_bytes, kind, stream_of(host)),
                   "copying");
    }
    cudaMemcpy3DParms copy{};
    copy.srcPtr = {from, width * texel_bytes, width, height};
    copy.dstArray = array_;
    if (array_ == nullptr) copy.dstPtr = {image_->memory, image_->row_stride * texel_bytes, width, height};
    copy.extent = {array_ == nullptr ? width * texel_bytes : width, height, depth};
    copy.kind = kind;
    check(cudaMemcpy3DAsync(&copy, stream_of(host)), "copying");
  }

  Destination destination_;
  Format format_;  // of the source
  ImageRequest request_;
  const texbench_image* image_ = nullptr;
  cudaArray_t array_ = nullptr;
  void* source_ = nullptr;
  std::byte* unpacked_ = nullptr;
  Dim3 last_block_;
  texbench::Kernel generate_;
  texbench::Kernel compare_;
};

enum class HostMemory : std::uint8_t { pageable, pinned };
template <>
struct texbench::Spellings<HostMemory> {
  static constexpr std::array<std::string_view, 2> all{"pageable", "pinned"};
};

class FromHost : public Copying<FromHost> {
 public:
  static constexpr auto name = "host";
  static constexpr auto title = "Filling a texture from the host";
  static constexpr auto description = "A copy from the host";
  static constexpr bool times_setup = true;
  static constexpr bool times_host = true;

  void declare(texbench::Params& params) {
    destination_.declare(params);
    params.add("format", format_, Format{}, "The texels' type");
    params.add("memory", memory_, HostMemory::pinned, "Of the host");
  }

  void choose_kernels(const Host& host) { choose_for_any_copy(host, Layout::row_major); }

  texbench::WorkPlan prepare(const Host& host) {
    texbench::WorkPlan plan = set_up(host);
    const std::size_t bytes = plan.lookups_per_pass * plan.bytes_per_lookup;
    if (memory_ == HostMemory::pinned) {
      check(cudaMallocHost(&from_, bytes), "pinning host memory");
      pinned_.reset(from_);
    } else {
      pageable_.resize(bytes);
      from_ = pageable_.data();
    }
    host.download(std::span(static_cast<std::byte*>(from_), bytes), source_);
    return plan;
  }

  void queue_pass(const Host& host, Dim3 /*block*/) const { queue_memcpy(host, from_, cudaMemcpyHostToDevice); }

 private:
  HostMemory memory_{};
  void* from_ = nullptr;
  Owned<void, cudaFreeHost> pinned_;
  std::vector<std::byte> pageable_;
};

enum class Mover : std::uint8_t { memcpy, kernel };
template <>
struct texbench::Spellings<Mover> {
  static constexpr std::array<std::string_view, 2> all{"memcpy", "kernel"};
};

class FromDevice : public Copying<FromDevice> {
 public:
  static constexpr auto name = "device";
  static constexpr auto title = "Filling a texture from device memory";
  static constexpr auto description =
      "A copy within the device: into an array, to an aligned pitch, or to another layout";
  static constexpr bool times_setup = true;

  void declare(texbench::Params& params) {
    destination_.declare(params);
    params.add("format", format_, Format{}, "The texels' type");
    params.add("method", method_, Mover::kernel, "CUDA's copy, or our kernel, which writes an array through a surface")
        .contender();
    params.add("layout", layout_, Layout::row_major, "Of plain memory").only_if("path=global,ldg").contender();
    params.add_cache();
    params.add_block().only_if("method=kernel");
  }

  void choose_kernels(const Host& host) {
    if (method_ == Mover::memcpy && layout_ != Layout::row_major)
      throw Skip(Cause::meaningless, "only a kernel can change the layout");
    choose_for_any_copy(host, layout_);
    if (method_ == Mover::kernel) filler_ = texbench::Filler<texbench::Rows>(host);
  }

  texbench::WorkPlan prepare(const Host& host) { return method_ == Mover::kernel ? set_up_fill(host) : set_up(host); }

  void queue_pass(const Host& host, Dim3 block) const {
    if (method_ == Mover::memcpy) return queue_memcpy(host, source_, cudaMemcpyDeviceToDevice);
    filler_.queue(host, request_, *image_, source_rows(), block);
  }

 private:
  Mover method_{};
  Layout layout_{};
  texbench::Filler<texbench::Rows> filler_;
};

enum class Triple : std::uint8_t { unorm8x3, f32x3 };
template <>
struct texbench::Spellings<Triple> {
  static constexpr std::array<std::string_view, 2> all{"unorm8x3", "f32x3"};
};

class Widen : public Copying<Widen> {
 public:
  static constexpr auto name = "widen";
  static constexpr auto title = "Repacking three channels as four";
  static constexpr auto description = "Three channels are given a fourth, which a texture needs";
  static constexpr bool times_setup = true;

  void declare(texbench::Params& params) {
    destination_.declare(params);
    params.add("format", triple_, Triple::unorm8x3, "Of the source");
    params.add_cache();
    params.add_block();
  }

  void choose_kernels(const Host& host) {
    format_ = {triple_ == Triple::f32x3 ? texbench::Scalar::f32 : texbench::Scalar::unorm8, 3};
    choose_for_any_copy(host, Layout::row_major);
    filler_ = texbench::Filler<texbench::WidenedRows>(host);
  }

  texbench::WorkPlan prepare(const Host& host) { return set_up_fill(host); }

  void queue_pass(const Host& host, Dim3 block) const {
    filler_.queue(host, request_, *image_, {source_rows(), format_.channel_bytes()}, block);
  }

 private:
  Triple triple_{};
  texbench::Filler<texbench::WidenedRows> filler_;
};
