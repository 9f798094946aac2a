plugin_libs += shared_module('upload', 'plugin.cu', kwargs: plugin_options, install: true)
