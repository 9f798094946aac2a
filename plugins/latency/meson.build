plugin_libs += shared_module('latency', 'plugin.cu', kwargs: plugin_options, install: true)
