// Parallel-beam backprojection through shared memory, with one read of 16 bytes for a quad of 2x2 pixels.
//
// The quad's pixels lie within 0.71 bins of its centre, so they see the line between the two bins around that, and at
// most one of the bends at those bins. A block stages that line and both bends for each bin under it, eight angles at a
// time. Along each of the quad's diagonals, one pixel can reach only the lower bend and the other only the upper.
// Slices share their coordinates and weights.

#include "backproject/voxels.cuh"
#include "shared.cuh"
#include "copy_piece.cuh"
constexpr int batch = 8, quads = quads_x * quads_y, layers = slices / CHANNELS;
constexpr int piece_texels = 16 / int(sizeof(input::Texel)),
              raw_texels = (span + 2 + piece_texels) / piece_texels * piece_texels + piece_texels;

// For each angle of a batch. A warp stages one, from raw texels that were on their way during the batch before.
struct Staged {
  float4 view;                // the cosine, the sine, and where the block's middle falls among the bins
  float4 bins[slices][span];  // the value, the slope, and the change in slope below and above
  input::Bits raw[layers][raw_texels];
};

// Where the block's middle falls on the detector, with bin i at i.
__device__ __forceinline__ float middle_at(float2 turn) {
  const float x = offset(int(blockIdx.x) * 32 * quads_x, size_x) + (16 * quads_x - 0.5F);
  const float y = offset(int(blockIdx.y) * 32 * quads_y, size_y) + (16 * quads_y - 0.5F);
  return fmaf(x, turn.x, fmaf(y, turn.y, (bins - 1) / 2.0F));
}

__device__ __forceinline__ void fetch(Staged& own, input::Handle sinograms, float2 turn, int view, int first_layer) {
  const int start = (__float2int_rd(middle_at(turn)) - span / 2 - 1) & -piece_texels;
#pragma unroll
  for (int first = 0; first < raw_texels; first += 32 * piece_texels) {
    const int i = first + int(threadIdx.x % 32) * piece_texels;
    // Only pixels beyond the volume see a piece that is moved here.
    const int bin = __viaddmin_s32_relu(start, i, bins - piece_texels);
#pragma unroll
    for (int layer = 0; layer < layers && i < raw_texels; ++layer) {
      const int row = min(first_layer + layer, input::height / rows - 1) * rows + view;
      copy_piece(unsigned(__cvta_generic_to_shared(own.raw[layer] + i)), sinograms + input::index(bin, row, 0));
    }
  }
}

__device__ __forceinline__ void stage(Staged& own, float2 turn) {
  constexpr int each = (span - 1) / 32 + 1;
  const float middle = middle_at(turn);
  const int start = __float2int_rd(middle) - span / 2, first = int(threadIdx.x % 32) * each;
  if (first == 0) own.view = {turn.x, turn.y, middle - float(start), 0};
  if (first >= span) return;
#pragma unroll
  for (int layer = 0; layer < layers; ++layer) {
    input::Value values[each + 3];
#pragma unroll
    for (int i = 0; i < each + 3; ++i)
      values[i] = input::widen(own.raw[layer][((start - 1) & (piece_texels - 1)) + first + i]);
#pragma unroll
    for (int k = 0; k < each * CHANNELS; ++k) {
      const int i = k % each, c = k / each;
      const auto slope = [&](int from) {
        return input::channel(values[from + 1], c) - input::channel(values[from], c);
      };
      own.bins[layer * CHANNELS + c][first + i] = {input::channel(values[i + 1], c), slope(i + 1),
                                                   slope(i + 1) - slope(i), slope(i + 2) - slope(i + 1)};
    }
  }
}

// What all four pixels share, and what each adds: for each diagonal, the pixel that lies higher on the detector first.
struct Sums {
  float shared, own[2][2];
};

// Block z takes the slices from the layer `first_layer + z * layers` on.
extern "C" __global__ void __launch_bounds__(256, resident)
    backproject(input::Handle sinograms, int /*first_stored*/, Views turns, float* volume, int first_view, int end_view,
                int first_layer) {
  const int2 lane = lane_place();
  const float x = float(2 * lane.x + 1 - 16 * quads_x), y = float(2 * lane.y + 1 - 16 * quads_y);
  first_layer += int(blockIdx.z) * layers;
  Sums sums[quads][slices]{};
  // A diagonal's ends change places where it turns past the detector's normal. A bit for each says whether they have.
  unsigned backwards = 0;
  const auto face = [&](unsigned way) {
#pragma unroll
    for (int diagonal = 0; diagonal < 2; ++diagonal) {
      if (((way ^ backwards) >> diagonal & 1) == 0) continue;
#pragma unroll
      for (int k = 0; k < quads * slices; ++k) {
        float (&ends)[2] = sums[k / slices][k % slices].own[diagonal];
        // As assembly, so that the compiler keeps the branch.
        asm volatile("{ .reg .f32 t; mov.f32 t, %0; mov.f32 %0, %1; mov.f32 %1, t; }" : "+f"(ends[0]), "+f"(ends[1]));
      }
    }
    backwards = way;
  };
  const auto way_of = [](float4 view) {
    return __float_as_uint(view.x + view.y) >> 31 | __float_as_uint(view.x - view.y) >> 31 << 1;
  };

  Staged& own = reinterpret_cast<Staged*>(shared_bytes)[threadIdx.x / 32];
  const auto view_from = [&](int first) { return min(first + int(threadIdx.x / 32), end_view - 1); };
  fetch(own, sinograms, __ldg(turns + view_from(first_view)), view_from(first_view), first_layer);
#pragma unroll 1
  for (int first = first_view; first < end_view; first += batch) {
    const float2 turn = __ldg(turns + view_from(first)), next_turn = __ldg(turns + view_from(first + batch));
    commit_pieces();
    await_pieces<0>();
    stage(own, turn);
    __syncthreads();
    if (first + batch < end_view) fetch(own, sinograms, next_turn, view_from(first + batch), first_layer);

    const unsigned end = shared_start() + min(batch, end_view - first) * sizeof(Staged);
    float4 view = shared_at<float4>(shared_start());
#pragma unroll 1
    for (unsigned angle = shared_start(); angle < end;) {
      face(way_of(view));
#pragma unroll 1
      do {
        const float reach[]{fabsf(view.x + view.y) / 2, fabsf(view.x - view.y) / 2};
        const float corner = fmaf(x, view.x, fmaf(y, view.y, view.z));
#pragma unroll
        for (int quad = 0; quad < quads; ++quad) {
          const float beside = quad % quads_x == 0 ? corner : fmaf(float(quad % quads_x * 32), view.x, corner);
          const float centre = quad < quads_x ? beside : fmaf(float(quad / quads_x * 32), view.y, beside);
          // Adding 2^23, rounding down, leaves the floor in the low bits.
          const float biased = __fadd_rd(centre, 8388608), t = centre - (biased - 8388608);
          const unsigned address = angle + (__float_as_uint(biased) - 0x4b000000) * 16;
#pragma unroll
          for (int slice = 0; slice < slices; ++slice) {
            const float4 bin = shared_at<float4>(address, 16 * (1 + slice * span));
            Sums& sum = sums[quad][slice];
            sum.shared += bin.x;
#pragma unroll
            for (int diagonal = 0; diagonal < 2; ++diagonal) {
              const float d = reach[diagonal];
              float (&ends)[2] = sum.own[diagonal];
              ends[0] = fmaf(bin.w, __saturatef(t + (d - 1)), fmaf(bin.y, t + d, ends[0]));
              ends[1] = fmaf(bin.z, __saturatef(d - t), fmaf(bin.y, t - d, ends[1]));
            }
          }
        }
        angle += sizeof(Staged);
        view = shared_at<float4>(angle);
      } while (angle < end && way_of(view) == backwards);
    }
  }
  face(0);
  const int3 first_voxel{int(blockIdx.x) * 32 * quads_x + 2 * lane.x, int(blockIdx.y) * 32 * quads_y + 2 * lane.y,
                         first_layer * CHANNELS};
#pragma unroll
  for (int k = 0; k < 4 * quads * slices; ++k) {
    const int i = k % 2, j = k / 2 % 2, quad = k / 4 % quads, slice = k / 4 / quads;
    const Sums& sum = sums[quad][slice];
    add_to_voxel(volume, first_view, first_voxel, {quad % quads_x * 32 + i, quad / quads_x * 32 + j, slice},
                 sum.shared + sum.own[i == j ? 0 : 1][1 - i]);
  }
}
