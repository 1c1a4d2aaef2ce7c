gpuvet_program(simulate tests test_simulation)
add_dependencies(simulate standin)
