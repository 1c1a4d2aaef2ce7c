gpuvet_tests(picture gpuvet_picture test_examples simulation)
add_dependencies(test_picture gpuvet-painter)
