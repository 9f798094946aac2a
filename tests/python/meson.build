test(
  'python',
  find_program('python3'),
  args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
  suite: 'python',
  timeout: 300,
)
