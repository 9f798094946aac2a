subdir('host')
subdir('sampler')
subdir('cli')
subdir('setup')
