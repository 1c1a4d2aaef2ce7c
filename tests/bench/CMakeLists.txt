gpuvet_tests(bench simulation gpuvet_bench gpuvet_run)
