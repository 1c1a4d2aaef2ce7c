gpuvet_library(gpuvet_facts gpuvet_model)
gpuvet_resources(gpuvet_facts facts/*.json)
