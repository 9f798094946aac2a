# Reading and judging are what takes time on large files.
compare_core_lib = static_library(
  'compare_core',
  ['change.cpp', 'fields.cpp', 'interval.cpp', 'join.cpp', 'parse.cpp', 'result.cpp'],
  dependencies: [support_dep, json_dep],
  override_options: lightly_optimized + as_one_unit,
)
compare_lib = static_library(
  'compare',
  [
    'cases_text.cpp',
    'circumstances.cpp',
    'comparison.cpp',
    'csv.cpp',
    'grid.cpp',
    'json_output.cpp',
    'merge.cpp',
    'shards.cpp',
    'summary_text.cpp',
    'wording.cpp',
  ],
  dependencies: [support_dep, json_dep],
  link_with: compare_core_lib,
  override_options: unoptimized + as_one_unit,
)
compare_dep = declare_dependency(link_with: [compare_lib, compare_core_lib], dependencies: support_dep)
