// From a value known when running to a template argument.
#pragma once

#include <type_traits>
#include <utility>

#include "common/words.hpp"

// Calls `visit` with std::integral_constant<Path, path>, which must be one of `allowed()`.
template <auto allowed, class Visit>
void with_path(Path path, const Visit& visit) {
  [&]<std::size_t... i>(std::index_sequence<i...>) {
    const auto attempt = [&](auto constant) {
      if constexpr (allowed().contains(decltype(constant)::value)) {
        if (path == constant) visit(constant);
      }
    };
    (attempt(std::integral_constant<Path, static_cast<Path>(i)>{}), ...);
  }(std::make_index_sequence<texbench::path_table.size()>{});
}

// Calls `visit` with std::integral_constant<int, bytes>, for the size of a texel.
template <class Visit>
void with_bytes(int bytes, const Visit& visit) {
  [&]<int... sizes>(std::integer_sequence<int, sizes...>) {
    ((bytes == sizes ? visit(std::integral_constant<int, sizes>{}) : void()), ...);
  }(std::integer_sequence<int, 1, 2, 4, 8, 16>{});
}
