# Finds what rocSHMEM's users need beside it. Both its own build and its installed package run this.
#
# Reads ROCSHMEM_PLATFORM, ROCSHMEM_WITH_MPI, ROCSHMEM_GPU_ROOT (a hint) and on amd
# ROCSHMEM_GPU_OPTIONS, and defines:
#   roc::rocshmem_gpu   the GPU's runtime library and headers
#   roc::rocshmem_mpi   MPI's C interface

if(TARGET roc::rocshmem_gpu)
  return()
endif()

find_package(Threads REQUIRED)
add_library(roc::rocshmem_gpu INTERFACE IMPORTED)
target_link_libraries(roc::rocshmem_gpu INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)

if(ROCSHMEM_PLATFORM STREQUAL "amd")
  set(ROCSHMEM_GPU_HEADER hip/hip_version.h)
  set(ROCSHMEM_GPU_NAMES amdhip64)
  target_compile_definitions(roc::rocshmem_gpu INTERFACE __HIP_PLATFORM_AMD__)
  # rocshmem-cc adds these by itself.
  list(JOIN ROCSHMEM_GPU_OPTIONS " " ROCSHMEM_GPU_FLAGS)
  target_compile_options(roc::rocshmem_gpu INTERFACE
                         "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${ROCSHMEM_GPU_FLAGS}>")
  if(CMAKE_CXX_COMPILER MATCHES "hipcc$")
    target_compile_options(roc::rocshmem_gpu INTERFACE
                           "$<$<COMPILE_LANGUAGE:CXX>:SHELL:${ROCSHMEM_GPU_FLAGS}>")
  endif()
elseif(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  set(ROCSHMEM_GPU_HEADER cuda_runtime_api.h)
  # NVIDIA's Python packages have no unversioned name.
  set(ROCSHMEM_GPU_NAMES cudart libcudart.so.13 libcudart.so.12)
endif()

if(NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
  set(ROCSHMEM_GPU_HINTS "${ROCSHMEM_GPU_ROOT}"
                         "${ROCSHMEM_GPU_ROOT}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux")
  find_path(ROCSHMEM_GPU_INCLUDE ${ROCSHMEM_GPU_HEADER} REQUIRED
            HINTS ${ROCSHMEM_GPU_HINTS} PATH_SUFFIXES include)
  find_library(ROCSHMEM_GPU_LIBRARY NAMES ${ROCSHMEM_GPU_NAMES} NAMES_PER_DIR REQUIRED
               HINTS ${ROCSHMEM_GPU_HINTS} PATH_SUFFIXES lib64 lib)
  target_include_directories(roc::rocshmem_gpu INTERFACE "${ROCSHMEM_GPU_INCLUDE}")
  target_link_libraries(roc::rocshmem_gpu INTERFACE "${ROCSHMEM_GPU_LIBRARY}")
endif()

add_library(roc::rocshmem_mpi INTERFACE IMPORTED)
if(ROCSHMEM_WITH_MPI)
  set(ROCSHMEM_MPI_LANGUAGE C)
  if(NOT CMAKE_C_COMPILER_LOADED)
    set(ROCSHMEM_MPI_LANGUAGE CXX)
    set(MPI_CXX_SKIP_MPICXX ON)
  endif()
  find_package(MPI REQUIRED COMPONENTS ${ROCSHMEM_MPI_LANGUAGE})
  target_link_libraries(roc::rocshmem_mpi INTERFACE MPI::MPI_${ROCSHMEM_MPI_LANGUAGE})
  target_compile_definitions(roc::rocshmem_mpi INTERFACE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
