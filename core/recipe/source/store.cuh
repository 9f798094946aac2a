#if STREAMS
// L2 gives the output up first, so that more of what is read stays there.
#endif
template <class T>
__device__ __forceinline__ void store(T* to, T value) {
#if STREAMS
  __stcs(to, value);
#else
  *to = value;
#endif
}
