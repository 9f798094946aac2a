sdk_dep = declare_dependency(include_directories: 'sdk')
sampler_dep = declare_dependency(include_directories: 'sampler', dependencies: sdk_dep)
core_dep = declare_dependency(include_directories: '.', dependencies: [sdk_dep, fmt_dep])

# For code that takes no part in a measurement, where a quick build matters more.
lightly_optimized = get_option('optimization') in ['2', '3'] ? {'optimization': '1'} : {}
unoptimized = {'optimization': '0'}

subdir('support')
subdir('config')
subdir('catalog')
subdir('results')
subdir('sample')
subdir('device')
subdir('fit')
subdir('verify')
subdir('run')
subdir('cli')

install_subdir('sdk/texbench', install_dir: get_option('includedir'))
install_subdir('sampler/texbench', install_dir: get_option('includedir'))
