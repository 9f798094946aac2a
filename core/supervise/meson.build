supervise_deps = [catalog_dep, results_dep, run_dep]
supervise_lib = static_library(
  'supervise',
  [
    'channel.cpp',
    'child.cpp',
    'journal.cpp',
    'measure.cpp',
    'output.cpp',
    'progress.cpp',
    'serve.cpp',
    'shard.cpp',
    'signals.cpp',
    'supervisor.cpp',
    'worker.cpp',
  ],
  dependencies: supervise_deps,
  override_options: unoptimized + as_one_unit,
)
supervise_dep = declare_dependency(link_with: supervise_lib, dependencies: supervise_deps)
