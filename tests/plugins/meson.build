test_plugins = [shared_module('faults', 'faults.cu', kwargs: plugin_options, build_by_default: false)]
