project(
  'texbench',
  'c',
  'cpp',
  'cuda',
  version: '0.1.0',
  meson_version: '>=1.3',
  default_options: [
    'buildtype=release',
    'b_ndebug=if-release',
    'cpp_std=c++20',
    'cuda_std=c++20',
    'libdir=lib',
    'warning_level=2',
  ],
)

subdir('scripts/lib/toolkit')

cuda_args = gencode_args + [
  '-Xfatbin=-compress-all',
  '-Xcompiler=-fvisibility=hidden',
  '-Wreorder',
  '-Wext-lambda-captures-this',
  '-Wno-deprecated-gpu-targets',
]
if get_option('werror')
  cuda_args += '-Werror=all-warnings'
endif
add_project_arguments(cuda_args, language: 'cuda')
# The host replays the device's arithmetic bit for bit, so neither may fuse a*b+c on its own.
add_project_arguments('-fmad=false', '-Xcompiler=-ffp-contract=off', language: 'cuda')
add_project_arguments('-ffp-contract=off', language: 'cpp')

benchmark_dep = dependency('benchmark', include_type: 'system')
json_dep = dependency('nlohmann_json', include_type: 'system')
cli11_dep = dependency('CLI11', include_type: 'system')
fmt_dep = dependency('fmt', include_type: 'system')

subdir('core')
subdir('plugins')
texbench_exe = executable('texbench', dependencies: [cli_dep, run_dep], link_language: 'cpp', install: true)
subdir('tests')

data_dir = get_option('datadir') / 'texbench'
install_subdir('configs', install_dir: data_dir)
install_subdir('results', install_dir: data_dir)
install_subdir('scripts/python/texbench', install_dir: data_dir / 'python', exclude_directories: '__pycache__')

summary({'CUDA': nvcc.version(), 'GPU code': gpu_code}, list_sep: ' ')
