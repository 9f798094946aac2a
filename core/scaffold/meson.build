scaffold_dep = declare_dependency()
