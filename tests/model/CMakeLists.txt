gpuvet_tests(model)
