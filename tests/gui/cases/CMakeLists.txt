gpuvet_tests(gui test_person)
add_dependencies(test_gui gpuvet-gui)
target_sources(test_gui PRIVATE "${PROJECT_SOURCE_DIR}/tests/doctor/installs.cpp")
