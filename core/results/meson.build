results_lib = static_library(
  'results',
  [
    'conditions.cpp',
    'context.cpp',
    'figures.cpp',
    'labels.cpp',
    'lines.cpp',
    'result_file.cpp',
    'resume.cpp',
    'rows.cpp',
    'summary.cpp',
    'table.cpp',
    'verdict.cpp',
  ],
  dependencies: [config_dep, json_dep, benchmark_dep],
  override_options: lightly_optimized + as_one_unit,
)
results_dep = declare_dependency(link_with: results_lib, dependencies: config_dep)
