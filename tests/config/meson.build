kinds_plugin = shared_module('kinds', 'kinds_plugin.c', dependencies: sdk_dep, build_by_default: false)

test(
  'config',
  find_program('python3'),
  args: pytest_args + meson.current_source_dir(),
  env: {'TEXBENCH': texbench_exe.full_path()},
  depends: [texbench_exe, kinds_plugin, plugin_libs],
  suite: 'cli',
  timeout: 300,
)
