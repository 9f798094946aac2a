cli_lib = static_library(
  'cli',
  ['draw.cpp', 'fit.cpp', 'list.cpp', 'main.cpp', 'progress.cpp', 'run.cpp', 'sample.cpp'],
  dependencies: [catalog_dep, fit_dep, results_dep, sample_dep, cli11_dep],
  override_options: unoptimized + as_one_unit,
)
cli_dep = declare_dependency(link_whole: cli_lib, dependencies: [catalog_dep, fit_dep, results_dep, sample_dep])
