plugin_libs += shared_module('workloads', 'plugin.cu', kwargs: plugin_options, install: true)
