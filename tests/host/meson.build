test(
  'host',
  executable(
    'host_test',
    ['catalog_test.cpp', 'config_test.cpp', 'files_test.cpp', 'results_test.cpp'],
    dependencies: [catalog_dep, results_dep, dependency('gtest', main: true, include_type: 'system')],
    override_options: unoptimized + as_one_unit,
    build_by_default: false,
  ),
  suite: 'host',
)
