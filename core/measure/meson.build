# Google Benchmark 1.8 began to want a unit on its minimum time, which earlier versions refuse.
core_args += '-DTEXBENCH_MIN_TIME_UNIT="@0@"'.format(benchmark_dep.version().version_compare('>=1.8') ? 's' : '')
core_sources += files(
  'blocks.cpp',
  'contest.cpp',
  'costs.cpp',
  'naming.cpp',
  'prepared.cpp',
  'reads_trial.cpp',
  'repetitions.cpp',
  'runner.cpp',
  'schedule.cpp',
  'search.cpp',
  'trial.cpp',
  'work_trial.cpp',
)
verify_sources = files('verify/census.cpp', 'verify/checksums.cpp', 'verify/model.cpp', 'verify/threads.cpp')
