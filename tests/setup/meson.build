test(
  'setup',
  find_program('python3'),
  args: ['-B', '-m', 'pytest', '-p', 'no:cacheprovider', meson.current_source_dir()],
  timeout: 600,
)
