sources = ['plugin.cpp', custom_target(kwargs: kernel_texts)]
plugin_libs += shared_module('compressed', sources, kwargs: recipe_plugin_options, install: true)
