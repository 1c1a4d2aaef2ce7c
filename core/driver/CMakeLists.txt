gpuvet_library(gpuvet_driver gpuvet_model gpuvet_facts nvidia_headers ${CMAKE_DL_LIBS})
