table_lib = static_library(
  'table',
  ['table.cpp'],
  dependencies: support_dep,
  override_options: lightly_optimized + as_one_unit,
)
table_dep = declare_dependency(link_with: table_lib, dependencies: support_dep)
