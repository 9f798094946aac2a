project(
  'texbench',
  'c',
  'cpp',
  'cuda',
  version: '0.1.0',
  meson_version: '>=1.3',
  default_options: ['buildtype=release', 'b_ndebug=if-release', 'cpp_std=c++20', 'cuda_std=c++20', 'warning_level=2'],
)

cuda_args = ['-gencode=arch=compute_90,code=sm_90', '-Xcompiler=-fvisibility=hidden']
add_project_arguments(cuda_args, language: 'cuda')
# The host replays the device's arithmetic bit for bit, so neither may fuse a*b+c on its own.
add_project_arguments('-fmad=false', '-Xcompiler=-ffp-contract=off', language: 'cuda')
add_project_arguments('-ffp-contract=off', language: 'cpp')

cudart_dep = dependency('cuda', modules: ['cudart_static'], static: true)
benchmark_dep = dependency('benchmark')
json_dep = dependency('nlohmann_json')
cli11_dep = dependency('CLI11')
fmt_dep = dependency('fmt')

subdir('core')
subdir('plugins')
subdir('tests')
