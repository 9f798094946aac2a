# A plugin that calls the CUDA runtime has its own copy. RTLD_LOCAL alone would let plugins share static variables, so
# the version script hides all but the entry point.
exports = meson.project_source_root() / 'core/sdk/exports.map'
plugin_options = {
  'dependencies': [sampler_dep, cudart_dep, dependency('threads')],
  'include_directories': include_directories('.'),
  'link_language': 'cpp',
  'link_args': f'-Wl,--version-script=@exports@',
  'link_depends': exports,
  'install_dir': install_root / plugin_dir,
}
# The text of a plugin's folder `device`, and of what several plugins share.
common_device_half = 'common/device=' + meson.current_source_dir() / 'common/device'
device_half = {
  'output': 'device_half.cpp',
  'depfile': 'device_half.d',
  'command': embed_command + ['@CURRENT_SOURCE_DIR@/device', common_device_half],
}
# For a plugin whose kernels are recipes, from the text of its folder `kernels`.
recipe_plugin_options = plugin_options + {'dependencies': plugin_options['dependencies'] + recipe_dep}
kernel_texts = {
  'output': 'kernel_texts.cpp',
  'depfile': 'kernel_texts.d',
  'command': embed_command + ['--alone', '--function=kernel_sources', '@CURRENT_SOURCE_DIR@/kernels'],
}

# Every folder with a meson.build is a plugin.
listing = 'cd "$0" && printf "%s\\n" */meson.build */*.cu */*.cpp'
plugin_paths = run_command('sh', '-c', listing, meson.current_source_dir(), check: true).stdout().strip().split('\n')
plugin_folders = []
foreach path : plugin_paths
  folder = path.split('/')[0]
  if fs.is_file(folder / 'meson.build') and folder not in plugin_folders
    plugin_folders += folder
  endif
endforeach

one_short_message = ['-Wfatal-errors', '-ftemplate-backtrace-limit=1']
plugin_libs = []
foreach folder : plugin_folders
  recipe = fs.read(folder / 'meson.build')
  if not ('\n' + recipe).contains('\nproject(')
    subdir(folder)
    continue
  endif
  # A project of its own, as new-plugin writes, cannot be entered from here.
  sources = []
  foreach path : plugin_paths
    sources += fs.parent(path) == folder and fs.name(path) != 'meson.build' ? path : []
  endforeach
  if sources.length() == 0
    error(f'plugins/@folder@ has no .cu or .cpp file. Add one, or move the folder out of plugins/.')
  endif
  if recipe.contains('embed') and fs.is_dir(folder / 'device')
    sources += custom_target(
      output: folder + '.device_half.cpp',
      depfile: folder + '.device_half.d',
      command: embed_command + [meson.current_source_dir() / folder / 'device', common_device_half],
    )
  endif
  plugin_libs += shared_module(folder, sources, cpp_args: one_short_message, kwargs: plugin_options, install: true)
endforeach

# The program in the build folder loads these and no others.
built = []
foreach library : plugin_libs
  built += fs.relative_to(library.full_path(), meson.project_build_root())
endforeach
configure_file(input: 'built.txt.in', output: 'built.txt', configuration: {'LIBRARIES': '\n'.join(built)})
