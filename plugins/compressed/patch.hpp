// A patch of random blocks or sRGB texels, which repeats over the image, and what the sampler decodes it to.
#pragma once

#include <bit>
#include <memory>
#include <texbench/device/maths.hpp>
#include <texbench/sampler/sample.hpp>
#include <vector>

struct Patch {
  // In texels. Whole blocks, and no power of two, so that a read of the wrong place shows.
  static constexpr int width = 4 * 13, height = 4 * 11;

  std::shared_ptr<std::vector<float>> words = std::make_shared<std::vector<float>>();   // as bits
  std::shared_ptr<std::vector<float>> values = std::make_shared<std::vector<float>>();  // four a texel
  double range = 1;

  explicit Patch(texbench::sampler::Encoding encoding) {
    namespace sampler = texbench::sampler;
    const sampler::Texture texture{.extent = {width, height, 1}, .encoding = encoding};
    const sampler::Index cells = stored_extent(texture, 0);
    const int each = sampler::stored_bytes(decoded_format(texture), encoding) / 4;
    for (int i = 0; i < cells[0] * cells[1] * each; ++i) words->push_back(std::bit_cast<float>(texbench::hash(i + 1)));
    const auto cell = [&](std::int64_t x, std::int64_t y, std::int64_t /*z*/, int /*level*/) {
      const auto word = [&](int i) {
        return std::bit_cast<std::uint32_t>(words->at((((y * cells[0]) + x) * each) + (i % each)));
      };
      return is_compressed(encoding)
                 ? sampler::Bits{word(0), word(1), word(2), word(3)}
                 : sampler::Bits{word(0) & 255U, (word(0) >> 8U) & 255U, (word(0) >> 16U) & 255U, word(0) >> 24U};
    };
    for (int i = 0; i < width * height; ++i) {
      const int row = i / width;
      for (const std::uint32_t bits :
           sample(texture, cell, {.x = static_cast<float>(i % width) + 0.5F, .y = static_cast<float>(row) + 0.5F})) {
        const float value = values->emplace_back(std::bit_cast<float>(bits));
        range = std::max(range, value < 0 ? -2.0 * value : value);
      }
    }
  }
};
