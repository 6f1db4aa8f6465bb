# It checks the lines at which its own crashes are reported.
target_compile_options(test_sim_faults PRIVATE -g)
