plugin_libs += shared_module('layered', 'plugin.cu', kwargs: plugin_options, install: true)
