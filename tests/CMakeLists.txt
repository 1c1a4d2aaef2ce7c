find_package(GTest REQUIRED)
include(GoogleTest)

# gpuvet_tests(NAME [what it links...]): the folder's files as the program test_NAME, with the ctest label NAME.
function(gpuvet_tests name)
    gpuvet_program(test_${name} tests test_support ${ARGN})
    # Optimising assertions doubles the time to build them, and saves none in running them.
    target_compile_options(test_${name} PRIVATE -O0)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

gpuvet_add_folders(*)
