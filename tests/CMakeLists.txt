if(NOT ROCSHMEM_WITH_MPI)
  message(FATAL_ERROR "The tests start their jobs with mpirun. Install Open MPI, or configure with "
                      "-DBUILD_TESTING=OFF.")
endif()

include("${PROJECT_SOURCE_DIR}/cmake/testing.cmake")

if(ROCSHMEM_SANITIZE)
  include(support/sanitized.cmake)
elseif(ROCSHMEM_SOFTGPU)
  include(support/softgpu.cmake)
elseif(ROCSHMEM_PLATFORM STREQUAL "cpu" AND NOT CMAKE_BUILD_TYPE)
  # Compiling the tests takes longer than running them.
  add_compile_options(-O1)
endif()

# nvcc takes the registration of a GoogleTest test in an unnamed namespace for an unused variable.
if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  set(has_kernels "$<IN_LIST:--launcher,$<TARGET_PROPERTY:CXX_COMPILER_LAUNCHER>>")
  add_compile_options("$<$<AND:$<COMPILE_LANGUAGE:CXX>,${has_kernels}>:-diag-suppress=177>")
endif()

add_library(rocshmem_job_main STATIC support/main.cpp)
rocshmem_compile_as_hip(rocshmem_job_main)
target_include_directories(rocshmem_job_main PUBLIC .)
target_link_libraries(rocshmem_job_main PUBLIC GTest::gtest PRIVATE roc::rocshmem_gpu roc::rocshmem_mpi)
target_include_directories(rocshmem_job_main PRIVATE "${include_folder}")

# For programs that form their own groups, also without mpirun; see support/ranks.h.
add_library(rocshmem_ranks_main STATIC support/ranks.c support/ranks_main.cpp)
target_include_directories(rocshmem_ranks_main PUBLIC . PRIVATE "${include_folder}")
target_link_libraries(rocshmem_ranks_main PUBLIC GTest::gtest
                      PRIVATE roc::rocshmem_gpu roc::rocshmem_mpi)

set(ROCSHMEM_TEST_AREAS "" CACHE STRING "The folders of tests/ to build (default: all)")
file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH area)
  if(area MATCHES "^(${areas_left_out})$")
    continue()
  elseif(NOT ROCSHMEM_TEST_AREAS OR area IN_LIST ROCSHMEM_TEST_AREAS)
    add_subdirectory(${area})
  endif()
endforeach()
