# Finds nvcc and NVIDIA's headers. What the machine lacks comes from NVIDIA's wheels, into the build folder.
# Nothing of NVIDIA's is linked: the headers give the prototypes of what is loaded at run time.

set(GPUVET_WHEEL_DIR "${PROJECT_BINARY_DIR}/nvidia-wheels" CACHE PATH "Where NVIDIA's wheels are unpacked")
set(wheel_root "${GPUVET_WHEEL_DIR}/nvidia/cu13")

function(gpuvet_accept_python accepted python)
    execute_process(COMMAND "${python}" -c "import pip" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${accepted} FALSE PARENT_SCOPE)
    endif()
endfunction()

# gpuvet_unpack_wheels(PATTERNS files to unpack... WHEELS name==version...)
function(gpuvet_unpack_wheels)
    cmake_parse_arguments(arg "" "" "PATTERNS;WHEELS" ${ARGN})
    # The active environment may have no pip, as uv's have not.
    find_program(python_with_pip python3 VALIDATOR gpuvet_accept_python NO_CACHE REQUIRED)
    list(JOIN arg_WHEELS " " names)
    message(STATUS "Fetching ${names} into ${GPUVET_WHEEL_DIR}")
    set(downloads "${GPUVET_WHEEL_DIR}/downloads")
    file(REMOVE_RECURSE "${downloads}")
    execute_process(
        COMMAND "${python_with_pip}" -m pip download --disable-pip-version-check --no-deps --only-binary=:all:
                --dest "${downloads}" ${arg_WHEELS}
        RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "pip could not download ${names}. Check the network, or install a CUDA 12 or 13 "
                            "toolkit and cuDNN's headers and set CUDA_HOME.")
    endif()
    # Unpacked aside, so that an interrupted run never leaves a header without the ones that it includes.
    file(GLOB wheels "${downloads}/*.whl")
    foreach(wheel IN LISTS wheels)
        file(ARCHIVE_EXTRACT INPUT "${wheel}" DESTINATION "${downloads}/unpacked" PATTERNS ${arg_PATTERNS})
    endforeach()
    file(COPY "${downloads}/unpacked/" DESTINATION "${GPUVET_WHEEL_DIR}"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    file(REMOVE_RECURSE "${downloads}")
endfunction()

# An nvcc that is too old, or that refuses this machine's compiler, counts as missing.
function(gpuvet_accept_nvcc accepted nvcc)
    file(WRITE "${PROJECT_BINARY_DIR}/nvcc-trial.cu"
         "static_assert(__CUDACC_VER_MAJOR__ == 12 || __CUDACC_VER_MAJOR__ == 13);\n__global__ void trial() {}\n")
    execute_process(COMMAND "${nvcc}" -std=c++17 -ptx nvcc-trial.cu WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${accepted} FALSE PARENT_SCOPE)
    endif()
endfunction()

find_program(GPUVET_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda "${wheel_root}"
             PATH_SUFFIXES bin VALIDATOR gpuvet_accept_nvcc)
if(NOT GPUVET_NVCC)
    gpuvet_unpack_wheels(PATTERNS nvidia/* WHEELS nvidia-cuda-nvcc==13.0.88 nvidia-nvvm==13.0.88
                         nvidia-cuda-crt==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85)
    find_program(GPUVET_NVCC nvcc HINTS "${wheel_root}/bin" NO_DEFAULT_PATH REQUIRED)
endif()
file(REAL_PATH "${GPUVET_NVCC}" nvcc_file)
cmake_path(GET nvcc_file PARENT_PATH nvcc_folder)
cmake_path(GET nvcc_folder PARENT_PATH GPUVET_TOOLKIT)

# gpuvet_find_header(VARIABLE HEADER WHEEL)
function(gpuvet_find_header variable header wheel)
    set(folders "${GPUVET_TOOLKIT}/include" "${wheel_root}/include" "${GPUVET_WHEEL_DIR}/nvidia/cudnn/include")
    find_path(${variable} ${header} HINTS ${folders})
    if(NOT ${variable})
        gpuvet_unpack_wheels(PATTERNS nvidia/*/include/* WHEELS ${wheel})
        find_path(${variable} ${header} HINTS ${folders} REQUIRED)
    endif()
endfunction()

gpuvet_find_header(GPUVET_CUDA_INCLUDE cuda.h nvidia-cuda-runtime==13.0.96)
gpuvet_find_header(GPUVET_NVML_INCLUDE nvml.h nvidia-nvml-dev==13.0.87)
# cudnn_cnn.h came with cuDNN 9; older headers lack some of the names used here.
gpuvet_find_header(GPUVET_CUDNN_INCLUDE cudnn_cnn.h nvidia-cudnn-cu13==9.19.0.56)

add_library(nvidia_headers INTERFACE)
target_include_directories(nvidia_headers SYSTEM INTERFACE
                           "${GPUVET_CUDA_INCLUDE}" "${GPUVET_NVML_INCLUDE}" "${GPUVET_CUDNN_INCLUDE}")
