gpuvet_library(gpuvet_model)
set_source_files_properties(report.cpp PROPERTIES COMPILE_DEFINITIONS GPUVET_VERSION="${PROJECT_VERSION}")
