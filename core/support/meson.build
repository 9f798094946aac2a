configure_file(input: 'checkout.txt.in', output: 'checkout.txt', configuration: {'CHECKOUT': meson.project_source_root()})

# Naming the repository keeps git from finding another one above an unpacked archive.
version_source = vcs_tag(
  input: 'version.cpp.in',
  output: 'version.cpp',
  command: ['git', '-C', meson.project_source_root(), '--git-dir=.git', 'describe', '--always', '--dirty', '--abbrev=12', '--exclude=*'],
  fallback: 'unknown',
)

support_lib = static_library(
  'support',
  ['decode.cpp', 'files.cpp', 'locations.cpp', 'spelling.cpp', 'suggest.cpp', 'text.cpp', version_source],
  cpp_args: [
    '-DTEXBENCH_VERSION="@0@"'.format(meson.project_version()),
    '-DTEXBENCH_BUILD_TYPE="@0@"'.format(get_option('buildtype')),
  ],
  dependencies: core_dep,
  override_options: lightly_optimized + as_one_unit,
)
support_dep = declare_dependency(link_with: support_lib, dependencies: core_dep)
