gpuvet_tests(installer simulation)
add_dependencies(test_installer installable)
set_source_files_properties(installer_test.cpp PROPERTIES COMPILE_DEFINITIONS "CMAKE_PROGRAM=\"${CMAKE_COMMAND}\"")
