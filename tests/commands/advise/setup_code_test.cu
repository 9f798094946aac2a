// Runs the set-up code that `texbench advise` prints, and holds its `read` against the sampler's ideal filter.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <texbench/sampler/ideal.hpp>
#include <type_traits>
#include <vector>

#include "../../gpu_present.hpp"
#include "setups.cuh"
#include "setups.hpp"

namespace {

using namespace texbench;  // NOLINT(google-build-using-namespace): a whole program
using sampler::Bits;
using sampler::Lookup;

constexpr int lookup_count = 1024;

sampler::Texture texture_like(const ImageRequest& image) {
  constexpr std::array paths{Path::tex1dfetch,    Path::tex1d,         Path::tex2d,   Path::tex3d,
                             Path::tex1d_layered, Path::tex2d_layered, Path::cubemap, Path::cubemap_layered};
  const Filter filter = image.filter == Filter::point ? Filter::point : Filter::linear;
  sampler::Texture texture{
      .path = image.delivers == Delivers::quad ? Path::tex2d_gather : paths.at(static_cast<std::size_t>(image.space)),
      .format = {image.format.scalar, image.format.channels == 3 ? 4 : image.format.channels},
      .filter = filter,
      .address = image.address,
      .normalized =
          image.address == Address::wrap || image.address == Address::mirror || image.has(TEXBENCH_IMAGE_NORMALIZED),
      .extent = {image.extent.x, image.extent.y, image.extent.z},
      .seamless = image.has(TEXBENCH_IMAGE_SEAMLESS),
      .mip_filter = is_mipmapped(image.delivers) ? filter : Filter::point};
  if (filtered_axes(image.space) == 1) texture.address_y = Address::clamp;
  if (is_mipmapped(image.delivers)) texture.levels = static_cast<int>(std::log2(detail::longest_side(image))) + 1;
  return texture;
}

// Random texels, and lookups that reach past every edge.
class Trial {
 public:
  explicit Trial(const ImageRequest& request) : image_(request), texture_(texture_like(request)) {
    const int size = image_.format.channel_bytes();
    bytes.resize(image_.extent.count() * image_.format.texel_bytes());
    for (std::size_t at = 0; at < bytes.size(); at += size) {
      auto bits = static_cast<std::uint32_t>(random_());
      // Floats from 0.5 to 1.
      if (image_.format.is_float()) bits = size == 4 ? 0x3f000000U | (bits >> 9U) : 0x3800U | (bits >> 22U);
      std::memcpy(&bytes[at], &bits, size);
    }
    for (int i = 0; i < lookup_count; ++i) lookups.push_back(draw());
  }

  [[nodiscard]] bool is_right(const std::vector<float4>& found) const {
    const bool by_unit = unit_of(image_.path) == Unit::texture && image_.filter == Filter::linear;
    const double range = image_.format.is_integer() ? std::exp2(8 * image_.format.channel_bytes()) : 1;
    const auto texels = [this](std::int64_t x, std::int64_t y, std::int64_t z, int level) {
      return texel({x, y, z}, level);
    };
    for (int i = 0; i < lookup_count; ++i) {
      Lookup at = lookups[i];
      if (texture_.normalized && !image_.has(TEXBENCH_IMAGE_NORMALIZED)) normalize(at);
      const auto wanted = sampler::ideal(texture_, texels, at);
      const auto values = std::bit_cast<std::array<float, 4>>(found[i]);
      for (int c = 0; c < (image_.delivers == Delivers::quad ? 4 : image_.format.channels); ++c) {
        if (std::abs(values.at(c) - wanted.at(c)) <= range * (by_unit ? 0.012 : 1e-4)) continue;
        std::printf("At %g, %g, %g, channel %d is %g, not %g\n", at.x, at.y, at.z, c, values.at(c), wanted.at(c));
        return false;
      }
    }
    return true;
  }

  std::vector<unsigned char> bytes;
  std::vector<Lookup> lookups;

 private:
  void normalize(Lookup& at) const {
    at.x /= static_cast<float>(image_.extent.x);
    at.y /= static_cast<float>(image_.extent.y);
    at.z /= static_cast<float>(image_.extent.z);
  }

  // In odd sixteenths, so that no rounding decides between two texels.
  float position(std::int64_t side) {
    return static_cast<float>((2 * static_cast<std::int64_t>(random_() % (8 * (side + 6)))) - 47) / 16;
  }

  Lookup draw() {
    const auto [width, height, depth] = texture_.extent;
    const std::int64_t layers = image_.space == Space::line_layers ? height : is_cube(image_.space) ? depth / 6 : depth;
    Lookup at{.x = position(width), .y = position(height), .z = position(depth)};
    at.index = static_cast<std::int64_t>(random_() % width);
    at.layer = static_cast<int>(random_() % layers);
    at.level = static_cast<float>(random_() % (4 * texture_.levels - 3)) / 4;
    if (image_.filter == Filter::point) at.level = std::floor(at.level);
    if (is_cube(image_.space)) {
      std::uniform_real_distribution<float> component(-1, 1);
      at.x = component(random_), at.y = component(random_), at.z = component(random_);
    } else if (image_.has(TEXBENCH_IMAGE_NORMALIZED)) {
      normalize(at);
    }
    return at;
  }

  // A coarser level, which is of f32, has the means of the finer one.
  [[nodiscard]] Bits texel(const sampler::Index& at, int level) const {  // NOLINT(misc-no-recursion)
    const int size = image_.format.channel_bytes();
    Bits bits{};
    if (level == 0) {
      const std::int64_t first = (((at[2] * image_.extent.y) + at[1]) * image_.extent.x) + at[0];
      for (int c = 0; c < image_.format.channels; ++c)
        std::memcpy(&bits.at(c), &bytes[((first * image_.format.channels) + c) * size], size);
      return bits;
    }
    const sampler::Index finer = level_extent(texture_, level - 1);
    const int axes = filtered_axes(image_.space);
    float mean = 0;
    for (int corner = 0; corner < 1 << axes; ++corner) {
      sampler::Index under = at;
      for (int a = 0; a < axes; ++a) under.at(a) = std::min((2 * at.at(a)) + ((corner >> a) & 1), finer.at(a) - 1);
      mean += std::bit_cast<float>(texel(under, level - 1)[0]) / static_cast<float>(1 << axes);
    }
    return {std::bit_cast<std::uint32_t>(mean)};
  }

  ImageRequest image_;
  sampler::Texture texture_;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
};

template <class Value>
__device__ float4 as_floats(Value value) {
  if constexpr (requires { value.w; }) {
    return {float(value.x), float(value.y), float(value.z), float(value.w)};
  } else if constexpr (requires { value.z; }) {
    return {float(value.x), float(value.y), float(value.z), 0};
  } else if constexpr (requires { value.y; }) {
    return {float(value.x), float(value.y), 0, 0};
  } else {
    return {float(value), 0, 0, 0};
  }
}

template <class Data, class Source>
bool works(const ImageRequest& image, void (*read_all)(Data, const Lookup*, float4*)) {
  const Trial trial(image);
  Source* source = nullptr;
  Lookup* lookups = nullptr;
  float4* results = nullptr;
  std::vector<float4> found(lookup_count);
  Data data{};
  cudaMalloc(&source, trial.bytes.size());
  cudaMalloc(&lookups, lookup_count * sizeof(Lookup));
  cudaMalloc(&results, lookup_count * sizeof(float4));
  cudaMemcpy(source, trial.bytes.data(), trial.bytes.size(), cudaMemcpyHostToDevice);
  cudaMemcpy(lookups, trial.lookups.data(), lookup_count * sizeof(Lookup), cudaMemcpyHostToDevice);
  if (create(data, source) == cudaSuccess) read_all<<<lookup_count, 1>>>(data, lookups, results);
  cudaMemcpy(found.data(), results, lookup_count * sizeof(float4), cudaMemcpyDeviceToHost);
  destroy(data);
  for (void* memory : std::array<void*, 3>{source, lookups, results}) cudaFree(memory);
  const cudaError_t status = cudaGetLastError();
  const bool good = status == cudaSuccess && trial.is_right(found);
  const std::string name = std::string(spelling(image.path)) + ' ' + to_string(image.format);
  std::printf("%s: %s, %s\n", name.c_str(), good ? "right" : "WRONG", cudaGetErrorString(status));
  return good;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KERNEL(number, space, ...)                                                            \
  __global__ void read_all_##number(space::Data data, const Lookup* lookups, float4* found) { \
    const Lookup& at = lookups[blockIdx.x];                                                   \
    found[blockIdx.x] = as_floats(read(data, __VA_ARGS__));                                   \
  }
EACH_SETUP(KERNEL)
#define TRY(number, space, ...) good &= works<space::Data, space::Source>(setups().at(number), read_all_##number);
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace

int main() {
  if (machine_has_no_gpu()) {
    std::puts("Skipped: the set-up code compiles, but running it needs a GPU.");
    return 77;
  }
  bool good = true;
  EACH_SETUP(TRY)
  return good ? 0 : 1;
}
