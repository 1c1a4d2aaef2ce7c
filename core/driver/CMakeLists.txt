gpuvet_library(gpuvet_driver gpuvet_model nvidia_headers ${CMAKE_DL_LIBS})
