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

// Calls `visit` with the std::integral_constant of `value`, if that is one of `choices`.
template <auto... choices, class Visit>
void with_one_of(std::common_type_t<decltype(choices)...> value, const Visit& visit) {
  ((value == choices ? visit(std::integral_constant<decltype(choices), choices>{}) : void()), ...);
}

// The same for the size of a texel.
template <class Visit>
void with_bytes(int bytes, const Visit& visit) {
  with_one_of<1, 2, 4, 8, 16>(bytes, visit);
}
