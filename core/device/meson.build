device_lib = static_library(
  'device',
  'allocation.cpp',
  'ceilings.cpp',
  'cpu.cpp',
  'footprint.cpp',
  'limits.cpp',
  'rules.cpp',
  'gpu/device.cpp',
  'gpu/image.cpp',
  'gpu/kernels.cu',
  'gpu/properties.cpp',
  'gpu/store.cpp',
  dependencies: [core_dep, cudart_dep],
  override_options: lightly_optimized + as_one_unit,
)
device_dep = declare_dependency(link_with: device_lib, dependencies: [core_dep, cudart_dep])
