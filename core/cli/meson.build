cli_lib = static_library(
  'cli',
  ['draw.cpp', 'list.cpp', 'main.cpp', 'progress.cpp', 'run.cpp'],
  dependencies: [catalog_dep, results_dep, cli11_dep],
)
cli_dep = declare_dependency(link_whole: cli_lib, dependencies: [catalog_dep, results_dep])
