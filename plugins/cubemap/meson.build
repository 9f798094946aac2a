plugin_libs += shared_module('cubemap', 'plugin.cu', kwargs: plugin_options, install: true)
