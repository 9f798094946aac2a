plugin_libs += shared_module('surface', 'plugin.cu', kwargs: plugin_options, install: true)
