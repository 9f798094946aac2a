// The number that a type such as float4 is made of.
template <class T>
__device__ auto scalar_in(T value, int) -> decltype(value.x);
template <class T>
__device__ T scalar_in(T value, long);
template <class T>
using Scalar = decltype(scalar_in(T{}, 0));
template <class T>
constexpr int channels_in = sizeof(T) / sizeof(Scalar<T>);
// One bit for each count of channels, of integers and then of floats.
template <class T>
constexpr unsigned type_bit = 1U << (channels_in<T> - 1 + (Scalar<T>(0.5F) > 0 ? 4 : 0));

template <class T, class Value>
__device__ __forceinline__ T as(Value value) {
  T result{};
#pragma unroll
  for (int c = 0; c < (channels_in<T> < channels_in<Value> ? channels_in<T> : channels_in<Value>); ++c) {
    reinterpret_cast<Scalar<T>*>(&result)[c] = Scalar<T>(reinterpret_cast<const Scalar<Value>*>(&value)[c]);
  }
  return result;
}

// Where a call could mean several textures, the top byte of a handle says which.
constexpr unsigned long long untagged = ~0ULL >> 8;
