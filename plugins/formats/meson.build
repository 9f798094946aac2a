plugin_libs += shared_module('formats', 'plugin.cu', kwargs: plugin_options, install: true)
