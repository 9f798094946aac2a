// Cone-beam backprojection with a matrix for each view, through shared memory.
//
// A block of 256 threads takes 16x16 columns of voxels, and copies their shadow in each view. Each voxel takes a
// division of its own. The detector must be large enough for every voxel of every block, since no read handles an edge.
#if SPLIT
// The texture unit serves a column's last voxels meanwhile, so that it and the load unit are both busy.
#endif

#include "backproject/shadows.cuh"
// A view whose places have texel i at i, and not at i + 0.5.
struct View {
  float4 u, v, w;

  __device__ __forceinline__ explicit View(Views rows) : u(__ldg(rows)), v(__ldg(rows + 1)), w(__ldg(rows + 2)) {}
  __device__ __forceinline__ float3 at(float x, float y, float z) const {
    const float depth = project(w, x, y, z);
    return {fmaf(depth, -0.5F, project(u, x, y, z)), fmaf(depth, -0.5F, project(v, x, y, z)), depth};
  }
  __device__ __forceinline__ float3 step() const { return {fmaf(w.z, -0.5F, u.z), fmaf(w.z, -0.5F, v.z), w.z}; }
};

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
                Views views, float* volume, int first_view, int end_view, int first_slice) {
  const int3 corner{int(blockIdx.x) * 16, int(blockIdx.y) * 16, first_slice + int(blockIdx.z) * depth};
  const float z = offset(corner.z, size_z);
  views += 3 * first_view;
  for (int view = int(threadIdx.x); view < end_view - first_view; view += 256) {
    float2 least{1e9F, 1e9F}, most{-1e9F, -1e9F};
    for (int c = 0; c < 8; ++c) {
      const float3 at = View(views + 3 * view)
                            .at(offset(corner.x + c % 2 * 15, size_x), offset(corner.y + c / 2 % 2 * 15, size_y),
                                z + float(c / 4 * (STAGED - 1)));
      const float u = at.x * reciprocal(at.z), v = at.y * reciprocal(at.z);
      least = {fminf(least.x, u), fminf(least.y, v)}, most = {fmaxf(most.x, u), fmaxf(most.y, v)};
    }
    note_of(view).x = __uint_as_float(note_box(view, least, most));
  }

  const int2 lane = lane_place();
  const int3 voxel{corner.x + lane.x, corner.y + lane.y, corner.z};
  const float x = offset(voxel.x, size_x), y = offset(voxel.y, size_y);
  float sums[depth][sums_each]{};
  const auto use = [&](int view, int slot_offset) {
    const View matrix(views + 3 * view);
    const float3 first = matrix.at(x, y, z), step = matrix.step();
    const unsigned origin = __float_as_uint(note_of(view).x) + slot_offset;
#if SPLIT
#pragma unroll
    for (int k = staged; k < depth; ++k) {
      const float zoom = reciprocal(fmaf(float(k), step.z, first.z));
      const float u = fmaf(fmaf(float(k), step.x, first.x), zoom, 0.5F);
      const float v = fmaf(fmaf(float(k), step.y, first.y), zoom, 0.5F);
      sums[k][0] = fmaf(zoom * zoom, unit::read(texture, u, v, first_view - first_stored + view), sums[k][0]);
    }
#endif
#pragma unroll
    for (int k = 0; k < STAGED; ++k) {
      const float zoom = reciprocal(fmaf(float(k), step.z, first.z));
      const float uw = fmaf(float(k), step.x, first.x), vw = fmaf(float(k), step.y, first.y);
      const float column = __fmaf_rd(uw, zoom, bias), row = __fmaf_rd(vw, zoom, bias);
      const float right = fmaf(uw, zoom, bias - column), lower = fmaf(vw, zoom, bias - row);
      const unsigned address = __float_as_uint(row) * (pitch * 4) + (__float_as_uint(column) * 4 + origin);
      const auto along_u = [&](int offset) {
        const float low = shared_at<float>(address, offset);
        return fmaf(right, shared_at<float>(address, offset + 4) - low, low);
      };
      const float upper = along_u(0);
      sums[k][0] = fmaf(zoom * zoom, fmaf(lower, along_u(pitch * 4) - upper, upper), sums[k][0]);
    }
  };
  for_each_view<most_views>(projections + size_t(first_view) * (rows * bins), 0, end_view - first_view, use, [] {});
  add_to_column(volume, first_view, voxel, sums);
}
