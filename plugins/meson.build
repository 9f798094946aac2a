# Each plugin has its own copy of the CUDA runtime. RTLD_LOCAL alone would let plugins share static variables, so the
# version script hides all but the entry point.
exports = meson.project_source_root() / 'core/sdk/exports.map'
plugin_options = {
  'dependencies': [sdk_dep, cudart_dep],
  'include_directories': include_directories('.'),
  'link_language': 'cpp',
  'link_args': f'-Wl,--version-script=@exports@',
  'link_depends': exports,
  # Host code only sets cases up. This level doesn't reach the device's code.
  'override_options': lightly_optimized,
  'install_dir': 'lib/texbench/plugins',
}

# The slowest to compile come first.
plugin_libs = []
subdir('formats')
subdir('tex2d_locality')
subdir('tex3d')
subdir('surface')
subdir('ceilings')
subdir('cubemap')
subdir('layered')
subdir('tex1dfetch')
subdir('latency')
subdir('accuracy')
subdir('trace')
subdir('upload')
subdir('workloads')
