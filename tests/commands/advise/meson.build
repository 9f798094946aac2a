test(
  'advice',
  executable(
    'advice_test',
    'advice_test.cpp',
    'tolerance_test.cpp',
    dependencies: unit_test_deps,
    override_options: unoptimized,
    build_by_default: false,
  ),
  suite: 'host',
)

# Building this program shows that the set-up code compiles; on a GPU it shows that the code works.
print_setups = executable(
  'print_setups',
  'print_setups.cpp',
  dependencies: core_dep,
  override_options: unoptimized,
  build_by_default: false,
)
test(
  'setup_code_gpu',
  executable(
    'setup_code_gpu_test',
    'setup_code_test.cu',
    custom_target(output: 'setups.cuh', command: print_setups, capture: true),
    dependencies: [cudart_dep, sampler_dep],
    link_language: 'cpp',
    build_by_default: false,
  ),
  suite: 'gpu',
)

test('advise', find_program('python3'), args: pytest_args + meson.current_source_dir(), kwargs: with_plugins, suite: 'cli')
