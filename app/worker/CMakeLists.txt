gpuvet_program(gpuvet-worker libexec/gpuvet gpuvet_driver gpuvet_bench)
