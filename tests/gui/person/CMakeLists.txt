gpuvet_library(test_person gpuvet_window simulation Qt6::Test)
