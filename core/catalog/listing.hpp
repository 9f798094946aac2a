// What `texbench list` prints.
#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.hpp"

namespace texbench {

// The benchmark of that name, those of the plugin of that name, or all if it is empty. Throws InputError.
std::vector<Benchmark> select_benchmarks(const Catalog& catalog, const std::string& name);

std::string overview_text(const Catalog& catalog);
std::string details_text(const std::vector<Benchmark>& benchmarks);
std::string listing_json(const Catalog& catalog, const std::vector<Benchmark>& benchmarks);

}  // namespace texbench
