gpuvet_tests(explain gpuvet_explain simulation)
