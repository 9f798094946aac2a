supervise_lib = static_library(
  'supervise',
  ['progress.cpp'],
  dependencies: [results_dep, run_dep],
  override_options: lightly_optimized + as_one_unit,
)
supervise_dep = declare_dependency(link_with: supervise_lib, dependencies: [results_dep, run_dep])
