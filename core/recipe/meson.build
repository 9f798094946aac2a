# The shipped plugins link this too, so it uses only the SDK and the sampler.
recipe_lib = static_library(
  'recipe',
  'checks.cpp',
  'descriptors.cpp',
  'emit.cpp',
  'execution.cpp',
  'form.cpp',
  'reader.cpp',
  'setup.cpp',
  'stored.cpp',
  'text.cpp',
  custom_target(
    output: 'recipe_sources.cpp',
    depfile: 'recipe_sources.d',
    command: embed_command + ['--alone', '--function=recipe_sources', '@CURRENT_SOURCE_DIR@/source'],
  ),
  include_directories: '..',
  dependencies: [sampler_dep, cudart_dep],
  pic: true,
)
recipe_dep = declare_dependency(link_with: recipe_lib, include_directories: '..', dependencies: [sampler_dep, cudart_dep])
