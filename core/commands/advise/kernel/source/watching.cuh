// Counts one read of this texture, and holds what plain loads would give against it. `kind` is 1 for a gather of the
// channel `n`, and 2 for a call that is only counted.
template <int kind, class T>
__device__ void watch(unsigned long long handle, unsigned call, T real, float x, float y, float z, int n, float level) {
  Watch& own = texbench_watches[NUMBER];
  if (handle != own.handle) return;
  if ((own.calls & call) == 0) atomicOr(&own.calls, call);
  if (kind != 1 && (own.types & type_bit<T>) == 0) atomicOr(&own.types, type_bit<T>);
  bool is[Watch::counts_each]{true, kind == 0 && unsigned(n) > LAST_N};
  const float at[]{x, y, z}, sides[]{SIDES};
  for (int axis = 0; axis < AXES; ++axis) {
#if NORMALIZED
    const float texels = at[axis] * sides[axis];
#else
    const float texels = at[axis];
#endif
    is[Watch::outside] |= !(texels >= 0 && texels <= sides[axis]);
    const float rounding = fminf(fmaxf(fabsf(texels), 1) / (1 << 22), 1.0F / 512);
    is[Watch::off_centre + axis] = kind == 0 && !(fabsf(texels - floorf(texels) - 0.5F) <= rounding);
  }
#if LOADS
  if constexpr (kind < 2) {
    const auto plain = reinterpret_cast<unsigned long long>(own.plain);
    T loaded{};
#if GATHERS
    if constexpr (kind == 1) loaded = gather<T>(plain, x, y, n);
#endif
    if constexpr (kind == 0) loaded = as<T>(look_up(plain, x, y, z, n, level));
    for (int c = 0; c < channels_in<T>; ++c) {
      const double a = reinterpret_cast<const Scalar<T>*>(&real)[c], b = reinterpret_cast<const Scalar<T>*>(&loaded)[c];
      is[Watch::differing] |= fabs(a - b) > TOLERANCE && fabs(a) < 1e39;
    }
    if (is[Watch::differing]) own.differs_at[0] = INDEX_OR_X, own.differs_at[1] = y, own.differs_at[2] = z;
  }
#endif
  const unsigned active = __activemask(), block = blockIdx.x + 5 * blockIdx.y + 11 * blockIdx.z;
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  for (int i = 0; i < Watch::counts_each; ++i) {
    const int count = __popc(__ballot_sync(active, is[i]));
    if (count > 0 && lane + 1 == unsigned(__ffs(active))) atomicAdd(&own.counts[block % Watch::rows][i], count);
  }
}
