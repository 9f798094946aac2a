test('docs', find_program('python3'), args: pytest_args + meson.current_source_dir(), kwargs: with_plugins, suite: 'cli')
