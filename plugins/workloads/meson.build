sources = ['plugin.cpp', custom_target(kwargs: kernel_texts)]
plugin_libs += shared_module('workloads', sources, kwargs: recipe_plugin_options, install: true)
