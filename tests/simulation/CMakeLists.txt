# Link this to get the fixture, the stand-in driver and the programs that it runs.
gpuvet_library(test_simulation test_support)
add_library(simulation INTERFACE)
target_link_libraries(simulation INTERFACE test_simulation)
add_dependencies(simulation standin gpuvet)
