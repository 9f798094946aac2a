// Fills a writable image from device memory, as fast as we know how: what an upload or a repacking costs at best.
//
// A thread moves pieces of 16 bytes, and a warp a patch several rows high. A sector of an array is 16 bytes by 2 rows,
// so a warp that wrote along one row would leave every sector half written.
#pragma once

#include <texbench/launch.cuh>
#include <texbench/layout.hpp>
#include <texbench/read/instructions.cuh>

#include "common/words.hpp"

inline constexpr int piece_bytes = 16;

// Tight row-major device memory, 16-byte aligned, as a source of pieces.
struct Rows {
  const std::uint32_t* words;
  std::int64_t row_bytes, rows, last_word;

  Rows(const void* memory, Extent extent, int texel_bytes)
      : words(static_cast<const std::uint32_t*>(memory)),
        row_bytes(extent.x * texel_bytes),
        rows(extent.y),
        last_word((extent.count() * texel_bytes - 1) / 4) {}

  [[nodiscard]] __device__ std::int64_t offset_of(std::int64_t byte, int y, int z) const {
    return (((z * rows) + y) * row_bytes) + byte;
  }

  // `Words` words from any byte on.
  template <int Words>
  [[nodiscard]] __device__ uint4 unaligned(std::int64_t offset) const {
    const auto word = [&](int i) { return __ldg(words + min((offset / 4) + i, last_word)); };
    const auto shift = static_cast<unsigned>(offset % 4) * 8;
    std::uint32_t read[5]{};
    TEXBENCH_UNROLL
    for (int i = 0; i <= Words; ++i) read[i] = i < Words || shift != 0 ? word(i) : 0;
    const auto at = [&](int i) { return __funnelshift_r(read[i], read[i + 1], shift); };
    return {at(0), at(1), at(2), at(3)};
  }

  __device__ uint4 operator()(std::int64_t piece, int y, int z) const {
    const std::int64_t offset = offset_of(piece * piece_bytes, y, z);
    if (row_bytes % piece_bytes != 0) return unaligned<4>(offset);
    return __ldg(reinterpret_cast<const uint4*>(words) + (offset / piece_bytes));
  }
};

// Three channels of one or four bytes, given a fourth that is 0.
struct WidenedRows {
  Rows rows;
  int channel_bytes;

  __device__ uint4 operator()(std::int64_t piece, int y, int z) const {
    const uint4 from = rows.unaligned<3>(rows.offset_of(piece * 12, y, z));
    if (channel_bytes == 4) return {from.x, from.y, from.z, 0};
    constexpr std::uint32_t low = 0xffffff;
    return {from.x & low, __funnelshift_r(from.x, from.y, 24) & low, __funnelshift_r(from.y, from.z, 16) & low,
            from.z >> 8};
  }
};

class FillTarget {
 public:
  FillTarget(const texbench::ImageRequest& request, const texbench_image& image)
      : row_bytes(request.extent.x * request.format.texel_bytes()),
        rows(static_cast<int>(request.extent.y)),
        image_(image),
        space_(info(request.path).space),
        axes_(filtered_axes(request.space)),
        layout_(is_plain(request.path) && axes_ > 1 ? request.layout : Layout::row_major),
        texel_shift_(__builtin_ctz(request.format.texel_bytes())) {
    const int run =
        layout_ == Layout::tiled ? 1 << tile_side_log2(layout_, axes_) : (layout_ == Layout::morton ? 2 : 1);
    run_bytes_ = layout_ == Layout::row_major ? piece_bytes : run << texel_shift_;
  }

  __device__ void write(uint4 piece, std::int64_t byte, int y, int z) const {
    if (byte + piece_bytes <= row_bytes && run_bytes_ >= piece_bytes) return put(piece, byte, y, z);
    if (byte + piece_bytes <= row_bytes && run_bytes_ == piece_bytes / 2) {
      put_plain(uint2{piece.x, piece.y}, byte, y, z);
      return put_plain(uint2{piece.z, piece.w}, byte + (piece_bytes / 2), y, z);
    }
    const bool by_words = run_bytes_ >= 4 && (row_bytes % 4 == 0 || byte + piece_bytes <= row_bytes);
    TEXBENCH_ROLLED
    for (int i = 0; i < piece_bytes && byte + i < row_bytes; i += by_words ? 4 : 1) {
      const std::uint32_t word = texbench::word_of(piece, i / 4);
      if (by_words) {
        put(word, byte + i, y, z);
      } else {
        put(static_cast<unsigned char>(word >> (i % 4 * 8)), byte + i, y, z);
      }
    }
  }

  std::int64_t row_bytes;
  int rows;

 private:
  template <class Bytes>
  __device__ void put_plain(Bytes value, std::int64_t byte, int y, int z) const {
    *reinterpret_cast<Bytes*>(static_cast<char*>(image_.memory) + offset_of(byte, y, z)) = value;
  }

  template <class Bytes>
  __device__ void put(Bytes value, std::int64_t byte, int y, int z) const {
    const int x = static_cast<int>(byte);
    if (image_.memory != nullptr) {
      put_plain(value, byte, y, z);
    } else if (space_ == Space::image) {
      surf2Dwrite(value, image_.surface, x, y);
    } else if (space_ == Space::volume) {
      surf3Dwrite(value, image_.surface, x, y, z);
    } else if (space_ == Space::image_layers) {
      surf2DLayeredwrite(value, image_.surface, x, y, z);
    } else if (space_ == Space::line_layers) {
      surf1DLayeredwrite(value, image_.surface, x, y);
    } else {
      surf1Dwrite(value, image_.surface, x);
    }
  }

  [[nodiscard]] __device__ std::int64_t offset_of(std::int64_t byte, int y, int z) const {
    if (layout_ == Layout::row_major) {
      return (((std::int64_t{z} * image_.slice_stride) + (std::int64_t{y} * image_.row_stride)) << texel_shift_) + byte;
    }
    int index = texbench::x_part(layout_, axes_, static_cast<int>(byte >> texel_shift_)) +
                texbench::index_part(layout_, axes_, 1, y, image_.row_stride) +
                texbench::index_part(layout_, axes_, 2, z, image_.slice_stride);
    if (layout_ == Layout::hilbert) {
      const int within = index & (texbench::hilbert_tile_texels - 1);
      index += image_.curve[within] - within;
    }
    return (std::int64_t{index} << texel_shift_) + (byte & ((1 << texel_shift_) - 1));
  }

  texbench_image image_;
  Space space_;
  int axes_;
  Layout layout_;
  int texel_shift_;
  int run_bytes_;  // of a row, that lie together in memory
};

inline constexpr int fill_pieces_per_thread = 2;

// A block's x and z both run along a row, so that x and y alone shape a warp's patch.
template <class Source>
__global__ void fill_kernel(const Source source, const FillTarget target, const texbench::Divisor columns) {
  const auto block = static_cast<int>(blockIdx.x);
  const std::int64_t piece =
      (((columns.remainder(block) * std::int64_t{blockDim.z}) + threadIdx.z) * blockDim.x) + threadIdx.x;
  const auto z = static_cast<int>(blockIdx.y);
  const auto row = [&](int i) {
    return static_cast<int>((((columns.quotient(block) * fill_pieces_per_thread) + i) * blockDim.y) + threadIdx.y);
  };
  if (piece * piece_bytes >= target.row_bytes) return;
  uint4 pieces[fill_pieces_per_thread];
  TEXBENCH_UNROLL
  for (int i = 0; i < fill_pieces_per_thread; ++i) pieces[i] = source(piece, min(row(i), target.rows - 1), z);
  TEXBENCH_UNROLL
  for (int i = 0; i < fill_pieces_per_thread; ++i) {
    if (row(i) < target.rows) target.write(pieces[i], piece * piece_bytes, row(i), z);
  }
}

inline dim3 usual_fill_block(Extent extent) { return extent.y < 4 ? dim3(256, 1, 1) : dim3(8, 4, 8); }

// Queues the filling of `image`, made from `request` with TEXBENCH_IMAGE_WRITABLE. `source(piece, y, z)` gives the
// 16 bytes of a row that start at 16 * piece. Cubemaps, mipmaps and atlases are not served.
template <class Source>
void fill_image(const texbench::Host& host, const texbench::ImageRequest& request, const texbench_image& image,
                const Source& source, dim3 block) {
  if (request.extent.z > 65535) throw texbench::Skip("an image to fill may have at most 65535 slices");
  const FillTarget target(request, image);
  const auto columns =
      texbench::divide_up<std::int64_t>(target.row_bytes, std::int64_t{piece_bytes} * block.x * block.z);
  const auto bands = texbench::divide_up<std::int64_t>(target.rows, std::int64_t{fill_pieces_per_thread} * block.y);
  texbench::launch(host, fill_kernel<Source>, dim3(columns * bands, request.extent.z), block, source, target,
                   texbench::Divisor(columns));
}

// Fills the image, and gives the time that it takes.
template <class Source>
double timed_fill(const texbench::Host& host, const texbench::ImageRequest& request, const texbench_image& image,
                  const Source& source) {
  return host.seconds_of([&] { fill_image(host, request, image, source, usual_fill_block(request.extent)); });
}
