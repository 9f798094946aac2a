plugin_libs += shared_module('ceilings', 'plugin.cu', kwargs: plugin_options, install: true)
