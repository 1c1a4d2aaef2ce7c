gpuvet_library(test_support gpuvet_model GTest::gtest)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
                            "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
