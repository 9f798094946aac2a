configure_file(input: 'checkout.txt.in', output: 'checkout.txt', configuration: {'CHECKOUT': meson.project_source_root()})
configure_file(input: 'nvrtc.txt.in', output: 'nvrtc.txt', configuration: {'FOLDER': nvrtc_folder})

# Naming the repository keeps git from finding another one above an unpacked archive.
core_sources += vcs_tag(
  input: 'version.cpp.in',
  output: 'version.cpp',
  command: ['git', '-C', meson.project_source_root(), '--git-dir=.git', 'describe', '--always', '--dirty', '--abbrev=12', '--exclude=*'],
  fallback: 'unknown',
)
core_args += [
  '-DTEXBENCH_VERSION="@0@"'.format(meson.project_version()),
  '-DTEXBENCH_BUILD_TYPE="@0@"'.format(get_option('buildtype')),
]
core_sources += files(
  'columns.cpp',
  'decode.cpp',
  'files.cpp',
  'json.cpp',
  'locations.cpp',
  'process.cpp',
  'regex.cpp',
  'spelling.cpp',
  'suggest.cpp',
  'text.cpp',
)
