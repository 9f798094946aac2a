cli_deps = [advise_dep, catalog_dep, compare_dep, fit_dep, results_dep, sample_dep, supervise_dep]
command_line_lib = static_library(
  'command_line',
  'command_line.cpp',
  dependencies: [support_dep, cli11_dep],
  override_options: unoptimized,
)
cli_lib = static_library(
  'cli',
  [
    'advise.cpp',
    'compare.cpp',
    'draw.cpp',
    'export.cpp',
    'fit.cpp',
    'list.cpp',
    'main.cpp',
    'merge.cpp',
    'new_plugin.cpp',
    'run.cpp',
    'sample.cpp',
  ],
  dependencies: cli_deps,
  override_options: unoptimized + as_one_unit,
)
cli_dep = declare_dependency(link_whole: cli_lib, link_with: command_line_lib, dependencies: cli_deps)
