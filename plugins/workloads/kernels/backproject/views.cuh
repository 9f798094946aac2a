#if FREE
// A circle, on which the detector rolls, nods and shifts a little from view to view.
__global__ void make_views(float4* matrices) {
  const int view = int(blockIdx.x * blockDim.x + threadIdx.x);
  if (view >= angles) return;
  const double c = cospi(2.0 * view / angles), s = sinpi(2.0 * view / angles),
               small = fmin(0.02, 4.0 / max(bins, rows));
  const double roll = small * sin(0.7 * view), nod = small * cos(1.1 * view);
  const double u = bins / 2.0 + 2 * sin(1.3 * view), v = rows / 2.0 + 2 * cos(1.7 * view);
  const double w[]{s / distance, -c / distance, nod / distance};
  matrices[3 * view] = {float(c + u * w[0]), float(s + u * w[1]), float(u * w[2] - roll), float(u)};
  matrices[3 * view + 1] = {float(roll * c + v * w[0]), float(roll * s + v * w[1]), float(1 + v * w[2]), float(v)};
  matrices[3 * view + 2] = {float(w[0]), float(w[1]), float(w[2]), 1};
}
#else
__global__ void make_views(float2* turns) {
  const int view = int(blockIdx.x * blockDim.x + threadIdx.x);
#if CONE
  const double half_turns = 2.0 * view / angles;
#else
  const double half_turns = 1.0 * view / angles;
#endif
  if (view < angles) turns[view] = {float(cospi(half_turns)), float(sinpi(half_turns))};
}
#endif
