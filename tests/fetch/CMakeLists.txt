gpuvet_tests(fetch simulation gpuvet_run)
