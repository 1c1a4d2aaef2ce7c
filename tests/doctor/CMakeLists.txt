gpuvet_tests(doctor simulation gpuvet_run)
