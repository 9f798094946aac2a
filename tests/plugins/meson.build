mishaps_plugin = shared_module('mishaps', 'mishaps.cu', kwargs: plugin_options, build_by_default: false)
test_plugins = [shared_module('faults', 'faults.cu', kwargs: plugin_options, build_by_default: false), mishaps_plugin]

pytest_args = ['-B', '-m', 'pytest', '-q', '-rs', '-p', 'no:cacheprovider']
with_plugins = {
  'env': {'TEXBENCH': texbench_exe.full_path(), 'TEXBENCH_TEST_PLUGINS': meson.current_build_dir()},
  'depends': [texbench_exe, plugin_libs, test_plugins],
  'timeout': 900,
}
