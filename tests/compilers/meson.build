test('gcc', python, args: pytest_args + meson.current_source_dir(), kwargs: with_plugins, suite: 'compilers')
