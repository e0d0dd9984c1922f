# What a user may choose, and the compiler flags that follow from it.

if(NOT ROCSHMEM_PLATFORM)
  execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/platform"
                  OUTPUT_VARIABLE detected OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
set(ROCSHMEM_PLATFORM "${detected}" CACHE STRING "Where kernels run: cpu, amd or nvidia")
if(NOT ROCSHMEM_PLATFORM MATCHES "^(cpu|amd|nvidia)$")
  message(FATAL_ERROR "ROCSHMEM_PLATFORM is \"${ROCSHMEM_PLATFORM}\"; set it to cpu, amd or nvidia.")
endif()

set(ROCSHMEM_ARCHITECTURES "" CACHE STRING
    "GPUs to compile for, such as gfx90a;gfx1030 or sm_90 (default: GPU_TARGETS, else local GPUs)")

set(ROCSHMEM_WITH_MPI AUTO CACHE STRING "Start jobs through MPI (AUTO: if it is installed)")
set(ROCSHMEM_WITH_UCX AUTO CACHE STRING "Build the RO back end (AUTO: if UCX is installed)")
set(ROCSHMEM_WITH_VERBS AUTO CACHE STRING "Build the GDA back end (AUTO: if rdma-core is installed)")

# rocshmem_settle(OPTION PACKAGE CONDITION...): makes the option ON or OFF. The cache keeps AUTO, so
# that a package which is installed later is found.
function(rocshmem_settle option package)
  string(TOUPPER "${${option}}" asked)
  if(asked AND (${ARGN}))
    set(${option} ON PARENT_SCOPE)
  elseif(asked AND NOT asked STREQUAL "AUTO")
    message(FATAL_ERROR "${option} needs a library and its headers. Install ${package}, or turn it off.")
  else()
    set(${option} OFF PARENT_SCOPE)
  endif()
endfunction()

if(ROCSHMEM_WITH_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
rocshmem_settle(ROCSHMEM_WITH_MPI libopenmpi-dev MPI_FOUND)

find_path(ROCSHMEM_UCX_INCLUDE ucp/api/ucp.h)
find_library(ROCSHMEM_UCP_LIBRARY NAMES ucp libucp.so.0)
find_library(ROCSHMEM_UCS_LIBRARY NAMES ucs libucs.so.0)
rocshmem_settle(ROCSHMEM_WITH_UCX libucx-dev
                ROCSHMEM_UCX_INCLUDE AND ROCSHMEM_UCP_LIBRARY AND ROCSHMEM_UCS_LIBRARY)

find_path(ROCSHMEM_VERBS_INCLUDE infiniband/mlx5dv.h)
find_library(ROCSHMEM_VERBS_LIBRARY ibverbs)
find_library(ROCSHMEM_MLX5_LIBRARY mlx5)
rocshmem_settle(ROCSHMEM_WITH_VERBS libibverbs-dev
                ROCSHMEM_VERBS_INCLUDE AND ROCSHMEM_VERBS_LIBRARY AND ROCSHMEM_MLX5_LIBRARY)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests, examples and benchmarks" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
option(ROCSHMEM_SOFTGPU "On amd: build the software GPU, and choose the tests for it" OFF)
option(ROCSHMEM_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
add_compile_options(-Wall -Wextra $<$<BOOL:${ROCSHMEM_WERROR}>:-Werror>)

# With no build type, optimise but keep assertions.
set(ROCSHMEM_BUILD_TYPE "${CMAKE_BUILD_TYPE}")
if(NOT CMAKE_BUILD_TYPE)
  set(ROCSHMEM_BUILD_TYPE Default)
  add_compile_options($<IF:$<STREQUAL:${ROCSHMEM_PLATFORM},cpu>,-O2,-O3>)
endif()
