plugin_libs += shared_module('trace', 'plugin.cu', kwargs: plugin_options, install: true)
