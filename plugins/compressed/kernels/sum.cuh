// Reads each texel of an image, over and over if the image is small.
//
// A thread gives the mean of a short column, with a weight for each channel.

extern "C" __global__ void sum(input::Handle image, float* sums) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const float u = float(x % width) + offset, v = float(y * reads % height) + offset;
  float total = 0;
#pragma unroll
  for (int k = 0; k < reads; ++k) {
    const auto value = input::read(image, u, v + float(k));
#pragma unroll
    for (int c = 0; c < channels; ++c) total = fmaf(float(c + 1), reinterpret_cast<const float*>(&value)[c], total);
  }
  sums[size_t(y) * sites_x + x] = total * (2.0F / (reads * channels * (channels + 1)));
}
