cmake_minimum_required(VERSION 3.22)
project(rocshmem VERSION 3.9.0 LANGUAGES C CXX
        DESCRIPTION "GPU-initiated SHMEM with the rocSHMEM interface")

include(cmake/options.cmake)
include(cmake/sanitizers.cmake)
include(cmake/toolchain.cmake)
include(cmake/headers.cmake)
include(cmake/library.cmake)
include(cmake/nccl.cmake)
if(NOT ROCSHMEM_PLATFORM STREQUAL "amd")
  include(cmake/hip.cmake)
endif()
include(cmake/programs.cmake)

rocshmem_add_program(rocshmem_info STATIC tools/rocshmem_info.c)
set_target_properties(rocshmem_info PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin
                      BUILD_RPATH "$ORIGIN/../lib" INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS rocshmem_info DESTINATION bin)

include(cmake/package.cmake)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  if(NOT ROCSHMEM_SANITIZE STREQUAL "thread")
    add_subdirectory(examples)
  endif()
  if(NOT ROCSHMEM_SANITIZE)
    add_subdirectory(bench)
  endif()
  add_subdirectory(tests)
  rocshmem_leave_out_kernels("${PROJECT_SOURCE_DIR}")
endif()
