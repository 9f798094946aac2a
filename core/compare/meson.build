compare_lib = static_library(
  'compare',
  [
    'cases_text.cpp',
    'change.cpp',
    'circumstances.cpp',
    'comparison.cpp',
    'csv.cpp',
    'fields.cpp',
    'grid.cpp',
    'interval.cpp',
    'join.cpp',
    'json_output.cpp',
    'merge.cpp',
    'parse.cpp',
    'result.cpp',
    'scanner.cpp',
    'shards.cpp',
    'summary_text.cpp',
    'wording.cpp',
  ],
  dependencies: [support_dep, json_dep],
  override_options: lightly_optimized + as_one_unit,
)
compare_dep = declare_dependency(link_with: compare_lib, dependencies: support_dep)
# Of each template's copies the linker keeps the first. Listed before the unoptimized libraries, this one lends the
# whole program its optimized strings, containers and JSON, which makes reading a large result several times faster.
optimized_templates_dep = declare_dependency(link_whole: compare_lib)
