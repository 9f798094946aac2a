sdk_dep = declare_dependency(include_directories: 'sdk')
sampler_dep = declare_dependency(include_directories: 'sampler', dependencies: sdk_dep)

# Add the folders of a device half.
embed_command = [python, files('sdk/embed.py'), '--sdk', meson.current_source_dir() / 'sdk']
embed_command += ['--output', '@OUTPUT@', '--depfile', '@DEPFILE@']

# From the bottom up: a folder includes only those before it.
core_sources = []
core_args = []
subdir('sdk/pkgconfig')
subdir('recipe')
subdir('support')
subdir('arrays')
subdir('kernels')
subdir('device')
subdir('config')
subdir('catalog')
subdir('results')
subdir('measure')
subdir('worker')
subdir('commands')

core_deps = [
  benchmark_dep,
  cli11_dep,
  cudart_dep,
  fmt_dep,
  iconv_dep,
  json_dep,
  pcre2_dep,
  recipe_dep,
  sampler_dep,
  xxhash_dep,
  zip_dep,
  dependency('dl'),
  dependency('threads'),
]
core_args += meson.get_compiler('cpp').get_supported_arguments('-fpch-instantiate-templates')
core_lib = static_library(
  'core',
  core_sources,
  cpp_args: core_args,
  cpp_pch: 'support/pch/common.hpp',
  dependencies: core_deps,
)
# The sampler takes up to half as long again at -O2. Linked whole, so that these copies of its functions are kept.
verify_lib = static_library(
  'verify',
  verify_sources,
  override_options: get_option('optimization') == '2' ? {'optimization': '3'} : {},
  dependencies: core_deps,
)
core_dep = declare_dependency(link_whole: verify_lib, link_with: core_lib, include_directories: '.', dependencies: core_deps)

# Users put this folder of the build on PKG_CONFIG_PATH.
run_command('ln', '-sfn', 'sdk/pkgconfig', meson.current_build_dir() / 'pkgconfig', check: true)

install_subdir('sdk/texbench', install_dir: install_root / 'include')
install_subdir('sampler/texbench', install_dir: install_root / 'include')
install_data('sdk/embed.py', 'sdk/exports.map', install_dir: install_root / 'lib/texbench')
