sdk_dep = declare_dependency(include_directories: 'sdk')
sampler_dep = declare_dependency(include_directories: 'sampler', dependencies: sdk_dep)
core_dep = declare_dependency(include_directories: '.', dependencies: [sdk_dep, fmt_dep])

# For code that takes no part in a measurement, where a quick build matters more.
lightly_optimized = get_option('optimization') in ['2', '3'] ? {'optimization': '1'} : {}
unoptimized = {'optimization': '0'}
# Most of a small file's build goes on the standard library and fmt, so a library is compiled as one unit. Names in
# unnamed namespaces must therefore differ within a folder.
as_one_unit = {'unity': 'on', 'unity_size': '32'}

subdir('support')
subdir('table')
subdir('config')
subdir('scaffold')
subdir('catalog')
subdir('results')
subdir('compare')
subdir('sample')
subdir('device')
subdir('fit')
subdir('verify')
subdir('run')
subdir('supervise')
subdir('advise')
subdir('cli')
subdir('pkgconfig')

install_subdir('sdk/texbench', install_dir: 'include')
install_subdir('sampler/texbench', install_dir: 'include')
install_data('sdk/exports.map', install_dir: 'lib/texbench')
