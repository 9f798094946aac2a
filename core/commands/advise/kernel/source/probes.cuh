// Puts what C++ knows of a type into the name of a kernel, from which texbench reads it back.
template <class T, bool = __is_enum(T)>
struct texbench_scalar {
  static constexpr int kind = 0, bytes = 0;
};
template <class T>
struct texbench_scalar<T, true> : texbench_scalar<__underlying_type(T)> {};
template <class T, size_t count>
struct texbench_scalar<T[count], false> : texbench_scalar<T> {};
template <class T>
struct texbench_scalar<const T, false> : texbench_scalar<T> {};
template <class T, size_t count>
struct texbench_scalar<const T[count], false> : texbench_scalar<T> {};
struct __half;
struct __half2;
#include "scalars"

template <int place, int bytes, int alignment, int pointer, int kind, int scalar_bytes, class T>
struct texbench_is {};

template <int place, class T>
struct texbench_fact {
  using is = texbench_is<place, sizeof(T), alignof(T), 0, texbench_scalar<T>::kind, texbench_scalar<T>::bytes, T>;
};
template <int place, class T>
struct texbench_fact<place, T*> {
  using is = texbench_is<place, 8, 8, 1, texbench_scalar<T>::kind, texbench_scalar<T>::bytes, T*>;
};
template <int place, class T>
struct texbench_fact<place, const T*> {
  using is = texbench_is<place, 8, 8, 2, texbench_scalar<T>::kind, texbench_scalar<T>::bytes, const T*>;
};

template <int place, class... All>
struct texbench_facts {
  using is = void;
};
template <int place, class First, class... Rest>
struct texbench_facts<place, First, Rest...> {
  using is = void (*)(typename texbench_fact<place, First>::is, typename texbench_facts<place + 1, Rest...>::is*);
};

template <int place, class... All>
__device__ typename texbench_facts<place, All...>::is texbench_parameters(void (*)(All...));

template <class Facts>
__global__ void texbench_probe() {}
