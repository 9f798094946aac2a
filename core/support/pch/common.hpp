// Headers that most of the core includes, for Meson to precompile. <chrono> is left out, since it has every file
// instantiate a part of <format>.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

// Clang reads only what a file uses. GCC would load all of this for every file, and be slower.
#ifdef __clang__
#include <fmt/ranges.h>

#include <charconv>
#include <texbench/host.hpp>

#include "support/json.hpp"
#endif
