// So faint that the last step still counts, and no ray could end early.
__global__ void make_colours(float4* colours) {
  const float density = float(threadIdx.x) / (entries - 1), opacity = density / steps;
  colours[threadIdx.x] = {opacity * density, opacity * (1 - density), opacity * (1 - density * density), opacity};
}
