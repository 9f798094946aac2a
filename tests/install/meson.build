test(
  'install',
  python,
  args: pytest_args + meson.current_source_dir(),
  kwargs: with_plugins,
  suite: 'install',
  # The longest test starts first.
  priority: 1,
)
