advise_dep = declare_dependency()
