sdk_dep = declare_dependency(include_directories: 'sdk')
sampler_dep = declare_dependency(include_directories: 'sampler', dependencies: sdk_dep)
core_dep = declare_dependency(include_directories: '.', dependencies: [sdk_dep, fmt_dep])

subdir('support')
subdir('config')
subdir('catalog')
subdir('results')
subdir('cli')

install_subdir('sdk/texbench', install_dir: get_option('includedir'))
install_subdir('sampler/texbench', install_dir: get_option('includedir'))
