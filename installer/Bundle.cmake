# Run by CPack on the installed files: the tarball carries its libraries.
if(CPACK_GENERATOR STREQUAL "TXZ")
    execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/bundle.sh" "${CPACK_TEMPORARY_DIRECTORY}"
                            "${CPACK_GPUVET_QT_PLUGINS}" COMMAND_ERROR_IS_FATAL ANY)
endif()
