sample_lib = static_library(
  'sample',
  'answer.cpp',
  'command.cpp',
  'hardware.cpp',
  'probe.cpp',
  'read_kernel.cu',
  'request.cpp',
  'self_check.cpp',
  dependencies: [support_dep, sampler_dep, cudart_dep, json_dep],
  override_options: lightly_optimized + as_one_unit,
)
sample_dep = declare_dependency(link_with: sample_lib, dependencies: [support_dep, sampler_dep, cudart_dep])
