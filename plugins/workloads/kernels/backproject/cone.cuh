#if FREE
// Cone-beam backprojection with a matrix for each view.
//
// A block of 256 threads takes 16x16 columns of voxels, and each voxel takes a division of its own.
#else
// Cone-beam backprojection on a circular orbit, as in Feldkamp's method.
//
// A block of 256 threads takes 16x16 columns of voxels, and a column shares one division an angle.
#endif
// The detector must be large enough for every voxel of every block, since no read handles an edge.
#if MIRRORED
// The second channel holds the detector upside down, and serves the slice opposite.
#endif
#if OPPOSITES
// The third and fourth hold the projection half a turn on, which the voxel (-x, -y) sees as (x, y) sees this one.
#endif

#include "backproject/voxels.cuh"
// `projections` starts with the view `first_stored`. Block z takes the slices from `first_slice + z * depth` on.
extern "C" __global__ void __launch_bounds__(256)
    backproject(input::Handle projections, int first_stored, Views views, float* volume, int first_view, int end_view,
                int first_slice) {
  const int2 lane = lane_place();
  const int3 voxel{int(blockIdx.x) * 16 + lane.x, int(blockIdx.y) * 16 + lane.y, first_slice + int(blockIdx.z) * depth};
  const float z = offset(voxel.z, size_z);
  float sums[depth][sums_each]{};
  const auto add_views = [&](float x, float y) {
#pragma unroll 1
    for (int view = first_view; view < end_view; ++view) {
#if FREE
      const float4 along_u = __ldg(views + 3 * view), along_v = __ldg(views + 3 * view + 1),
                   along_w = __ldg(views + 3 * view + 2);
      const float3 first{project(along_u, x, y, z), project(along_v, x, y, z), project(along_w, x, y, z)};
#else
      const Shadow shadow(__ldg(views + view), x, y);
      const float zoom = shadow.zoom, u = shadow.u + bins / 2.0F, first = fmaf(z, zoom, rows / 2.0F);
#endif
#pragma unroll
      for (int k = 0; k < depth; ++k) {
#if FREE
        const float zoom = reciprocal(fmaf(float(k), along_w.z, first.z));
        const float u = fmaf(float(k), along_u.z, first.x) * zoom, v = fmaf(float(k), along_v.z, first.y) * zoom;
#else
        const float v = fmaf(float(k), zoom, first);
#endif
        const input::Value value = input::read(projections, u, v, view - first_stored);
#pragma unroll
        for (int c = 0; c < sums_each; ++c)
          sums[k][c] = fmaf(zoom * zoom, reinterpret_cast<const float*>(&value)[c], sums[k][c]);
      }
    }
  };
#if OPPOSITES
#pragma unroll 1
  for (int sign = 1; sign >= -1; sign -= 2) {
    add_views(float(sign) * offset(voxel.x, size_x), float(sign) * offset(voxel.y, size_y));
    swap_opposites(sums);
  }
#else
  add_views(offset(voxel.x, size_x), offset(voxel.y, size_y));
#endif
  add_to_column(volume, first_view, voxel, sums);
}
