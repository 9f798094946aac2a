# Google Benchmark 1.8 began to want a unit on its minimum time, which earlier versions refuse.
min_time_unit = benchmark_dep.version().version_compare('>=1.8') ? 's' : ''

run_lib = static_library(
  'run',
  'blocks.cpp',
  'prepared.cpp',
  'reads_trial.cpp',
  'rounds.cpp',
  'runner.cpp',
  'schedule.cpp',
  'trial.cpp',
  'work_trial.cpp',
  cpp_args: f'-DTEXBENCH_MIN_TIME_UNIT="@min_time_unit@"',
  dependencies: [verify_dep, sample_dep, benchmark_dep],
  override_options: lightly_optimized + as_one_unit,
)
run_dep = declare_dependency(link_with: run_lib, dependencies: [verify_dep, sample_dep, benchmark_dep])
