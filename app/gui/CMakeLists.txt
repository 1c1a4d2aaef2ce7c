find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts GLOBAL)

# All but main(), so that the tests can drive the real window.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
add_library(gpuvet_window STATIC ${sources})
target_link_libraries(gpuvet_window PUBLIC gpuvet_settings gpuvet_run gpuvet_present gpuvet_export gpuvet_explain
                      gpuvet_frameworks gpuvet_store gpuvet_picture Qt6::Widgets Qt6::Charts)
set_target_properties(gpuvet_window PROPERTIES AUTOMOC ON)

add_executable(gpuvet-gui main.cpp)
target_link_libraries(gpuvet-gui PRIVATE gpuvet_window)
set_target_properties(gpuvet-gui PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(gpuvet-gui gpuvet-worker)
