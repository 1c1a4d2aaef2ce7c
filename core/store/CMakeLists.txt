gpuvet_library(gpuvet_store gpuvet_model)
gpuvet_resources(gpuvet_store samples/*.json)
