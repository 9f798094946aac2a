// Arithmetic that gives the same bits on the host and on the device, so that the runner can replay a pattern.
// So do + - * / and fmaf, sqrtf, floorf, fminf and fmaxf, given the SDK's compiler flags. sinf and the like don't.
#pragma once

#include "texbench/device/prelude.hpp"

namespace texbench {

TEXBENCH_HD std::uint32_t bits_of(float value) {
#ifdef __CUDA_ARCH__
  return __float_as_uint(value);
#else
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
#endif
}

TEXBENCH_HD float float_of(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __uint_as_float(bits);
#else
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
#endif
}

// The bits of the nearest half-precision number, for a finite value within its range.
TEXBENCH_HD std::uint32_t half_bits_of(float value) {
#ifdef __CUDA_ARCH__
  unsigned short bits = 0;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
#else
  const int exponent = std::fabs(value) < 0x1p-14F ? -14 : std::ilogb(value);
  const auto steps = static_cast<std::uint32_t>(std::nearbyint(std::ldexp(std::fabs(value), 10 - exponent)));
  return (std::signbit(value) ? 0x8000U : 0U) | ((static_cast<std::uint32_t>(exponent + 14) << 10) + steps);
#endif
}

// What the low 16 bits stand for, if that is finite.
TEXBENCH_HD float float_of_half(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  float value = 0;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(static_cast<unsigned short>(bits)));
  return value;
#else
  return float_of(((bits & 0x8000U) << 16) | ((bits & 0x7fffU) << 13)) * 0x1p112F;
#endif
}

// A bijection whose high bits look random, even for neighbouring inputs.
TEXBENCH_HD constexpr std::uint32_t scramble(std::uint32_t x) {
  x *= 0x9e3779b1U;
  x ^= x >> 15;
  return x * 0xc2b2ae3dU;
}

// A bijection in which all bits look random.
TEXBENCH_HD constexpr std::uint32_t hash(std::uint32_t x) {
  x = scramble(x ^ (x >> 16));
  x = (x ^ (x >> 13)) * 0x27d4eb2fU;
  return x ^ (x >> 16);
}

// A number below `count`, from the high bits of `random`.
TEXBENCH_HD int below(std::uint32_t random, std::uint32_t count) {
#ifdef __CUDA_ARCH__
  return static_cast<int>(__umulhi(random, count));
#else
  return static_cast<int>((std::uint64_t{random} * count) >> 32);
#endif
}

// A float in [0, 1), from the high bits of `random`.
TEXBENCH_HD float fraction_of(std::uint32_t random) { return float_of(0x3f800000U | (random >> 9)) - 1.0F; }

template <class T>
TEXBENCH_HD constexpr T divide_up(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
TEXBENCH_HD constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

// Division by a number that is fixed for a launch, without the twenty instructions of `/`. For values below 2^31.
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(std::uint32_t divisor) : divisor_(divisor) {
    while ((std::uint64_t{1} << shift_) < divisor) ++shift_;
    factor_ = static_cast<std::uint32_t>(divide_up(std::uint64_t{1} << (31 + shift_), std::uint64_t{divisor}));
  }
  [[nodiscard]] TEXBENCH_HD int quotient(int value) const {
    const auto scaled = static_cast<std::uint32_t>(below(2U * static_cast<std::uint32_t>(value), factor_));
    return static_cast<int>(scaled >> shift_);
  }
  [[nodiscard]] TEXBENCH_HD int remainder(int value) const {
    return value - (quotient(value) * static_cast<int>(divisor_));
  }

 private:
  std::uint32_t divisor_ = 1, factor_ = 1U << 31, shift_ = 0;
};

struct Turn {
  float cos = 1, sin = 0;
};

// The cosine and sine of an angle in degrees, within 1e-6, and exact at multiples of 90.
TEXBENCH_HD Turn turn(float degrees) {
  constexpr float pi = 3.14159265358979323846F;
  const float quarters = floorf(fmaf(degrees, 1.0F / 90, 0.5F));
  const float x = fmaf(quarters, -90.0F, degrees) * (pi / 180);
  const float xx = x * x;
  const float s = x * fmaf(xx, fmaf(xx, fmaf(xx, -1.0F / 5040, 1.0F / 120), -1.0F / 6), 1.0F);
  const float c = fmaf(xx, fmaf(xx, fmaf(xx, fmaf(xx, 1.0F / 40320, -1.0F / 720), 1.0F / 24), -0.5F), 1.0F);
  const int quarter = static_cast<int>(quarters) & 3;
  if (quarter == 0) return {c, s};
  if (quarter == 1) return {-s, c};
  return quarter == 2 ? Turn{-c, -s} : Turn{s, -c};
}

// That can be resident, where 90 stands for compute capability 9.0.
TEXBENCH_HD constexpr int threads_of_an_sm(int architecture) {
  if (architecture == 70 || architecture == 72 || architecture == 80 || architecture == 90 || architecture == 100 ||
      architecture == 103) {
    return 2048;
  }
  return architecture >= 86 ? 1536 : 1024;
}

// For the second argument of __launch_bounds__: `wanted`, or as many blocks as this architecture's SM has threads for.
TEXBENCH_HD constexpr int resident_blocks(int block_threads, int wanted) {
#ifdef __CUDA_ARCH__
  constexpr int sm_threads = threads_of_an_sm(__CUDA_ARCH__ / 10);
#else
  constexpr int sm_threads = threads_of_an_sm(0);
#endif
  return wanted < sm_threads / block_threads ? wanted : sm_threads / block_threads;
}

}  // namespace texbench
