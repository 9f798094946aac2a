// Looks the data up at each row of coordinates, and writes the value in the data's format.
//
// The rows are taken as lines of an image. A block takes a tile of that, and a thread a few rows, whose reads are in
// flight together.

#include "shape"

#include "encode.cuh"
extern "C" __global__ void __launch_bounds__(across* down)
    look_up(input::Handle data, const float* coordinates, Output* output) {
  constexpr int lines = count / line;
  constexpr unsigned columns = (line - 1) / (lines == 1 ? across * each : across) + 1;
  const int left = int(blockIdx.x % columns), top = int(blockIdx.x / columns);
  // Past the end, it is the last again.
  const auto row_of = [&](int k) {
    if (lines == 1) return min((left * each + k) * across + int(threadIdx.x), count - 1);
    return min((top * each + k) * down + int(threadIdx.y), lines - 1) * line +
           min(left * across + int(threadIdx.x), line - 1);
  };
  input::Value values[each];
#pragma unroll
  for (int k = 0; k < each; ++k) {
    const Place at = Place::of(coordinates, row_of(k));
    values[k] = input::read(data, PLACE);
  }
#pragma unroll
  for (int k = 0; k < each; ++k) {
    const Pixel pixel = encode(values[k]);
    Output stored;
    memcpy(&stored, &pixel, sizeof stored);
    store(output + row_of(k), stored);
  }
}
