unoptimized = {'optimization': '0'}
unit_test_deps = [core_dep, dependency('gtest', main: true, include_type: 'system')]
# For programs that compile kernels, which must not go in the user's cache. conftest.py sees to pytest.
own_cache = {'TEXBENCH_CACHE': meson.current_build_dir() / 'kernel-cache'}

# The unit tests of these rooms share a program, since linking one takes longer than running them all.
test(
  'host',
  executable(
    'host_test',
    [
      'catalog/catalog_test.cpp',
      'config/config_test.cpp',
      'config/tables_test.cpp',
      'measure/search_test.cpp',
      'recipe/text_test.cpp',
      'results/results_test.cpp',
      'support/files_test.cpp',
      'support/json_test.cpp',
      'support/text_test.cpp',
    ],
    dependencies: unit_test_deps,
    override_options: unoptimized,
    build_by_default: false,
  ),
  suite: 'host',
)

subdir('plugins')
subdir('sdk')
subdir('sampler')
subdir('arrays')
subdir('kernels')
subdir('device')
subdir('config')
subdir('measure')
subdir('worker')
subdir('commands')
subdir('results')
subdir('gpu')
subdir('python')
subdir('compilers')
subdir('setup')
subdir('install')
subdir('docs')
