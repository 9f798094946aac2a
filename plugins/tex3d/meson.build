plugin_libs += shared_module('tex3d', 'plugin.cu', kwargs: plugin_options, install: true)
