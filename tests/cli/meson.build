fixture_plugins = []
foreach name, flags : {'fixture': [], 'newer': ['-DINTERFACE=99'], 'no_entry': ['-DENTRY=something_else']}
  fixture_plugins += shared_module(name, 'fixture_plugin.c', c_args: flags, dependencies: sdk_dep, build_by_default: false)
endforeach

test(
  'cli',
  find_program('python3'),
  args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
  env: {'TEXBENCH': texbench_exe.full_path()},
  depends: [texbench_exe, fixture_plugins, plugin_libs],
  suite: 'cli',
  timeout: 300,
)
