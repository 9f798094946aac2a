plugin_libs += shared_module('tex2d_locality', 'plugin.cu', kwargs: plugin_options, install: true)
