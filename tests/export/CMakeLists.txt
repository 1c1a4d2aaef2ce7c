gpuvet_tests(export gpuvet_export simulation)
