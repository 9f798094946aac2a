compare_dep = declare_dependency()
