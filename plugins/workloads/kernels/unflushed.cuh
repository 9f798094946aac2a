// The bits of a small whole number are a denormal float, on which arithmetic is exact and runs at the full rate. These
// keep such floats whatever the compiler's flags say: CuPy and --use_fast_math flush them to 0.
__device__ __forceinline__ float tiny_fma(float a, float b, float c) {
  asm("fma.rn.f32 %0, %0, %1, %2;" : "+f"(a) : "f"(b), "f"(c));
  return a;
}
__device__ __forceinline__ float tiny_mix(float low, float high, float share) {
  asm("sub.rn.f32 %0, %0, %1;" : "+f"(high) : "f"(low));
  return tiny_fma(high, share, low);
}
