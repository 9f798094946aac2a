// Cone-beam backprojection on a circular orbit, through shared memory.
//
// A block of 256 threads takes 16x16 columns of voxels, and the slices opposite, which use the same weights. A column
// falls on one column of the detector, so each detector row is blended along u once, and serves up to three voxels. The
// magnification is within a third of 1, so voxel k of four lies within one row of row n + k, and no register is indexed
// at run time. Eight voxels share where it is within a seventh.
#if OPPOSITES
// A texel also holds the projection half a turn on, which the voxel (-x, -y) sees as (x, y) sees this one.
#endif
#if HALVES
// It blends two halves at a time, and moves its sums to floats every four angles.
#endif
#if SPLIT
// The texture unit serves a column's last voxels meanwhile, so that it and the load unit are both busy.
#endif
// The detector must be large enough for every voxel of every block, since no read handles an edge.

#include "backproject/shadows.cuh"
#if HALVES
// Two halves.
struct Number {
  unsigned bits;
};
constexpr int numbers = sums_each / 2;

__device__ __forceinline__ Number number(float value) {
  Number both;
  asm("{ .reg .f16 h; cvt.rn.f16.f32 h, %1; mov.b32 %0, {h, h}; }" : "=r"(both.bits) : "f"(value));
  return both;
}
__device__ __forceinline__ Number multiply_add(Number a, Number b, Number c) {
  asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(a.bits) : "r"(b.bits), "r"(c.bits));
  return a;
}
__device__ __forceinline__ Number multiply(Number a, Number b) {
  asm("mul.rn.f16x2 %0, %0, %1;" : "+r"(a.bits) : "r"(b.bits));
  return a;
}
__device__ __forceinline__ Number subtract(Number a, Number b) {
  asm("sub.rn.f16x2 %0, %0, %1;" : "+r"(a.bits) : "r"(b.bits));
  return a;
}
__device__ __forceinline__ Number negate(Number a) {
  asm("neg.f16x2 %0, %0;" : "+r"(a.bits));
  return a;
}
// Kept between 0 and 1.
__device__ __forceinline__ Number ramp(Number a, Number b, Number c) {
  asm("fma.rn.sat.f16x2 %0, %0, %1, %2;" : "+r"(a.bits) : "r"(b.bits), "r"(c.bits));
  return a;
}
#else
using Number = float;
constexpr int numbers = sums_each;

__device__ __forceinline__ Number number(float value) { return value; }
__device__ __forceinline__ Number multiply_add(Number a, Number b, Number c) { return fmaf(a, b, c); }
__device__ __forceinline__ Number multiply(Number a, Number b) { return a * b; }
__device__ __forceinline__ Number subtract(Number a, Number b) { return a - b; }
__device__ __forceinline__ Number negate(Number a) { return -a; }
// Kept between 0 and 1.
__device__ __forceinline__ Number ramp(Number a, Number b, Number c) { return __saturatef(fmaf(a, b, c)); }
#endif

struct alignas(texel_bytes) Numbers {
  Number of[numbers];
};

__device__ __forceinline__ Numbers numbers_at(unsigned address, int offset) {
#if TWO_PLANES
  return {{shared_at<float>(address, offset), shared_at<float>(address, offset + plane_bytes)}};
#else
  return shared_at<Numbers>(address, offset);
#endif
}

// Adds one view to a thread's column, `group` voxels at a time. `column` is the address of row 0 at its u, and `v`
// where its first voxel falls. `left` and `right` are the weights along u.
template <int group>
__device__ __forceinline__ void add_view(Numbers (&sums)[STAGED], unsigned column, float v, float zoom, Number left,
                                         Number right) {
  const float drift = zoom - 1;
#pragma unroll
  for (int first = 0; first < STAGED; first += group) {
    const float centre = fmaf(float(first) + (group - 1) / 2.0F, drift, v), nearest = centre + bias;
    const float off = centre - (nearest - bias);
    const unsigned address = column + __float_as_uint(nearest) * (pitch * texel_bytes);
    Numbers blended[group + 2];
#pragma unroll
    for (int j = 0; j < group + 2; ++j) {
      const int row = (first + j - 1) * pitch * texel_bytes;
      const Numbers low = numbers_at(address, row), high = numbers_at(address, row + texel_bytes);
#pragma unroll
      for (int c = 0; c < numbers; ++c) blended[j].of[c] = multiply_add(right, high.of[c], multiply(left, low.of[c]));
    }
#pragma unroll
    for (int k = 0; k < group; ++k) {
      const float from_centre = float(k) - (group - 1) / 2.0F;
      const Number next = ramp(number(from_centre), number(drift), number(off));
      const Number previous = ramp(number(-from_centre), number(drift), negate(number(off)));
      const Number own = subtract(subtract(number(1), next), previous);
#pragma unroll
      for (int c = 0; c < numbers; ++c) {
        Number& sum = sums[first + k].of[c];
        sum = multiply_add(previous, blended[k].of[c],
                           multiply_add(own, blended[k + 1].of[c], multiply_add(next, blended[k + 2].of[c], sum)));
      }
    }
  }
}

// Moves what has been gathered to the totals.
__device__ __forceinline__ void move(Numbers (&sums)[STAGED], float (&totals)[depth][sums_each]) {
#pragma unroll
  for (int k = 0; k < STAGED * numbers; ++k) {
    Number& sum = sums[k / numbers].of[k % numbers];
#if HALVES
    float low, high;
    asm("{ .reg .f16 l, h; mov.b32 {l, h}, %2; cvt.f32.f16 %0, l; cvt.f32.f16 %1, h; }"
        : "=f"(low), "=f"(high)
        : "r"(sum.bits));
    totals[k / numbers][k % numbers * 2] += low, totals[k / numbers][k % numbers * 2 + 1] += high;
    sum = {};
#else
    totals[k / numbers][k % numbers] = sum;
#endif
  }
}

// Block z takes the slices from `first_slice + z * depth` on.
#if SPLIT
// `texture` starts with the view `first_stored`.
#endif
extern "C" __global__ void __launch_bounds__(256, resident)
    backproject(input::Handle projections,
#if SPLIT
                unit::Handle texture, int first_stored,
#else
                int /*first_stored*/,
#endif
                Views turns, float* volume, int first_view, int end_view, int first_slice) {
  const int3 corner{int(blockIdx.x) * 16, int(blockIdx.y) * 16, first_slice + int(blockIdx.z) * depth};
  const float z = offset(corner.z, size_z);
  const int count = end_view - first_view;
  // With opposites, each view is used a second time, turned half round.
  for (int view = int(threadIdx.x); view < count * (sums_each == 4 ? 2 : 1); view += 256) {
    float2 turn = __ldg(turns + first_view + (view < count ? view : view - count));
    if (view >= count) turn = {-turn.x, -turn.y};
    float2 least{1e9F, 1e9F}, most{-1e9F, -1e9F};
    float drift = 0;
    for (int c = 0; c < 8; ++c) {
      const Shadow shadow(turn, offset(corner.x + c % 2 * 15, size_x), offset(corner.y + c / 2 % 2 * 15, size_y));
      const float u = shadow.u + (bins - 1) / 2.0F,
                  v = fmaf(z + float(c / 4 * (STAGED - 1)), shadow.zoom, (rows - 1) / 2.0F);
      least = {fminf(least.x, u), fminf(least.y, v - 1)}, most = {fmaxf(most.x, u), fmaxf(most.y, v + 1)};
      drift = fmaxf(drift, fabsf(shadow.zoom - 1));
    }
    note_of(view) = {turn.x, turn.y, __uint_as_float(note_box(view, least, most)), drift};
  }

  const int2 lane = lane_place();
  const int3 voxel{corner.x + lane.x, corner.y + lane.y, corner.z};
  const float x = offset(voxel.x, size_x), y = offset(voxel.y, size_y);
  Numbers sums[STAGED]{};
  float totals[depth][sums_each]{};
  const auto use = [&](int view, int slot_offset) {
    const float4 note = note_of(view);
    const Shadow shadow({note.x, note.y}, x, y);
    const float u = shadow.u + (bins - 1) / 2.0F, whole = __fadd_rd(u, bias), weight = shadow.zoom * shadow.zoom;
    const float right = (u - (whole - bias)) * weight, v = fmaf(z, shadow.zoom, (rows - 1) / 2.0F);
    const unsigned column = __float_as_uint(note.z) + slot_offset + __float_as_uint(whole) * texel_bytes;
#if SPLIT
    const int layer = first_view - first_stored + (sums_each == 4 && view >= count ? view - count : view);
    float found[depth - staged][sums_each];
#pragma unroll
    for (int k = staged; k < depth; ++k) {
      const float row = fmaf(float(k), shadow.zoom, v + 0.5F);
#if TWO_PLANES
      found[k - staged][0] = unit::read(texture, u + 0.5F, row, layer);
      found[k - staged][1] = unit::read(texture, u + 0.5F, rows - row, layer);
#else
      const unit::Value value = unit::read(texture, u + 0.5F, row, layer);
      memcpy(found[k - staged], &value, sizeof value);
#endif
    }
#endif
#if EIGHTS
    if (note.w < 0.142F) {
      add_view<8>(sums, column, v, shadow.zoom, number(weight - right), number(right));
    } else {
      add_view<4>(sums, column, v, shadow.zoom, number(weight - right), number(right));
    }
#else
    add_view<4>(sums, column, v, shadow.zoom, number(weight - right), number(right));
#endif
#if SPLIT
#pragma unroll
    for (int k = staged; k < depth; ++k) {
#pragma unroll
      for (int c = 0; c < sums_each; ++c) totals[k][c] = fmaf(weight, found[k - staged][c], totals[k][c]);
    }
#endif
  };
  const auto add_views = [&](int first) {
    for_each_view<sizeof(Number) == sizeof(input::Channel) ? most_views : 4>(projections, first, count, use,
                                                                             [&] { move(sums, totals); });
  };
  projections += size_t(first_view) * (input::height * bins);
#if OPPOSITES
#pragma unroll 1
  for (int first = 0; first < 2 * count; first += count) {
    add_views(first), swap_opposites(totals);
#if !HALVES
    memcpy(sums, totals, sizeof sums);
#endif
  }
#else
  add_views(0);
#endif
  add_to_column(volume, first_view, voxel, totals);
}
