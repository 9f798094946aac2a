// Which instances of the kernel are built, and which of them serves a case.
#pragma once

#include "trace/kernel.cuh"

// A kernel that addresses texels itself serves one format, layout and kind of edge, and takes a tenth of a second to
// compile. So the baseline, row-major `ldg`, has the most. A texture's own read serves every format and address mode.
struct Built {
  Space space;
  Path path;
  Set<Format> formats;
  Set<Address> addresses{Address::clamp};
  Set<Layout> layouts{Layout::row_major};
};

inline constexpr Set<Format> only_f32{format("f32")};
inline constexpr Set<Format> floats{format("f32"), format("f32x4")};
inline constexpr Set<Format> pixels{format("f32"), format("unorm8x4")};
inline constexpr Set<Format> voxels{format("unorm8"), format("unorm16"), format("f16"), format("f32"), format("f32x4")};
inline constexpr Set<Address> any_address = Set<Address>::all();

inline constexpr Built built[] = {
    {Space::index, Path::global, floats},
    {Space::index, Path::ldg, common_formats},
    {Space::index, Path::tex1dfetch, {}},

    {Space::line, Path::global, only_f32},
    {Space::line, Path::ldg, {format("f32"), format("f32x2"), format("f32x4")}},
    {Space::line, Path::ldg, only_f32, any_address},
    {Space::line, Path::tex1d, only_f32},
    {Space::line, Path::surf1d, only_f32},

    {Space::image, Path::global, only_f32},
    {Space::image, Path::ldg, common_formats},
    {Space::image, Path::ldg, pixels, any_address},
    {Space::image, Path::ldg, pixels, {Address::clamp}, {Layout::tiled}},
    {Space::image, Path::ldg, only_f32, {Address::clamp}, Set<Layout>::all()},
    {Space::image, Path::tex2d, only_f32},
    {Space::image, Path::tex2d_pitch, only_f32},
    {Space::image, Path::tex2d_gather, floats},
    {Space::image, Path::surf2d, only_f32},

    {Space::volume, Path::global, only_f32},
    {Space::volume, Path::ldg, voxels},
    {Space::volume, Path::ldg, only_f32, any_address},
    {Space::volume, Path::ldg, only_f32, {Address::clamp}, Set<Layout>::all()},
    {Space::volume, Path::tex2d_layered, only_f32},
    {Space::volume, Path::tex3d, only_f32},
    {Space::volume, Path::surf3d, only_f32},

    {Space::image_layers, Path::global, only_f32},
    {Space::image_layers, Path::ldg, pixels},
    {Space::image_layers, Path::tex2d_layered, only_f32},
    {Space::image_layers, Path::tex3d, {}},
};

// Indices are also points on a line.
constexpr bool suits(const Built& kernels, Space space) {
  return kernels.space == space || (space == Space::index && kernels.space == Space::line);
}

inline Set<Path> paths_for(std::optional<Space> space) {
  return [&]<std::size_t... i>(std::index_sequence<i...>) {
    return Set<Path>{(!space || suits(built[i], *space) ? built[i].path : Path::ldg)...};
  }(std::make_index_sequence<std::size(built)>());
}

// A row of `built`, as the SDK crosses it.
template <std::size_t row>
struct Crossing : texbench::Pattern {
  static constexpr Space space = built[row].space;
  static constexpr Path path = built[row].path;
  static constexpr Set<Format> formats = built[row].formats;
  static constexpr Set<Address> addresses = built[row].addresses;
  static constexpr Set<Layout> layouts = built[row].layouts;
};

struct KernelList {
  const int* keys;
  const ReplayKernel* kernels;
  int count;
};

template <class C, class = std::make_integer_sequence<int, texbench::detail::keys_on<C, C::path>.count>>
struct KernelsOf;
template <class C, int... i>
struct KernelsOf<C, std::integer_sequence<int, i...>> {
  static constexpr int keys[] = {texbench::detail::keys_on<C, C::path>.keys[i]...};
  static inline const ReplayKernel kernels[] = {
      replay_kernel<C::space, texbench::detail::ReaderOf<C, C::path, keys[i]>>...};
  static KernelList list() { return {keys, kernels, sizeof...(i)}; }
};

// Null if none was built.
inline ReplayKernel replay_kernel_for(const texbench::ImageRequest& request) {
  static const auto lists = []<std::size_t... row>(std::index_sequence<row...>) {
    return std::array{KernelsOf<Crossing<row>>::list()...};
  }(std::make_index_sequence<std::size(built)>());
  const int key = texbench::detail::key_of(variant_for(request));
  for (std::size_t row = 0; row < lists.size(); ++row) {
    if (built[row].space != request.space || built[row].path != request.path) continue;
    for (int i = 0; i < lists[row].count; ++i) {
      if (lists[row].keys[i] == key) return lists[row].kernels[i];
    }
  }
  return nullptr;
}

inline std::string why_not_built(texbench::ImageRequest request) {
  std::string formats;
  for (const Format other : texbench::all_formats) {
    request.format = other;
    if (has_reader(request) && replay_kernel_for(request) != nullptr && !other.is_integer()) {
      formats += (formats.empty() ? "" : ", ") + to_string(other);
    }
  }
  return formats.empty() ? "trace has no kernel for this mix of path, layout, filter and address mode"
                         : "trace is built with this way of reading for these formats only: " + formats;
}

// The same threads without their reads. Only the number of columns matters.
inline ReplayKernel coordinates_kernel_for(Space space) {
  using texbench::detail::CoordinatesOnly;
  if (space == Space::index || space == Space::line) return replay_kernel<Space::line, CoordinatesOnly>;
  return space == Space::image ? replay_kernel<Space::image, CoordinatesOnly>
                               : replay_kernel<Space::volume, CoordinatesOnly>;
}
