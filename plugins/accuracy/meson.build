plugin_libs += shared_module('accuracy', 'plugin.cu', kwargs: plugin_options, install: true)
