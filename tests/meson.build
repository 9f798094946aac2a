subdir('host')
if is_variable('run_dep')
  subdir('cli')
endif
subdir('setup')
