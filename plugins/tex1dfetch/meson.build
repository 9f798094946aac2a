plugin_libs += shared_module('tex1dfetch', 'plugin.cu', kwargs: plugin_options, install: true)
