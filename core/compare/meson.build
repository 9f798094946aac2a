compare_lib = static_library(
  'compare',
  ['fields.cpp', 'parse.cpp', 'result.cpp'],
  dependencies: [support_dep, json_dep],
  override_options: lightly_optimized + as_one_unit,
)
compare_dep = declare_dependency(link_with: compare_lib, dependencies: support_dep)
