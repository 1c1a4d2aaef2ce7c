gpuvet_program(gpuvet bin gpuvet_run)
add_dependencies(gpuvet gpuvet-worker)
