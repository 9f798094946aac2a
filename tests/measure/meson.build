test(
  'sdk',
  executable(
    'sdk_test',
    'contest_test.cpp',
    'far_test.cpp',
    'rules_test.cpp',
    'sdk_test.cpp',
    dependencies: unit_test_deps,
    override_options: unoptimized,
    link_language: 'cpp',
    build_by_default: false,
  ),
  suite: 'host',
)

test('measure', find_program('python3'), args: pytest_args + meson.current_source_dir(), kwargs: with_plugins, suite: 'cli')
