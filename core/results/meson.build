results_lib = static_library(
  'results',
  ['figures.cpp', 'labels.cpp', 'result_file.cpp', 'summary.cpp', 'table.cpp', 'verdict.cpp'],
  dependencies: [config_dep, json_dep, benchmark_dep],
  override_options: lightly_optimized + as_one_unit,
)
results_dep = declare_dependency(link_with: results_lib, dependencies: config_dep)
