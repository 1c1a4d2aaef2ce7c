gpuvet_tests(run gpuvet_run)
