sources = ['plugin.cpp', custom_target(kwargs: device_half), custom_target(kwargs: kernel_texts)]
plugin_libs += shared_module('formats', sources, kwargs: recipe_plugin_options, install: true)
