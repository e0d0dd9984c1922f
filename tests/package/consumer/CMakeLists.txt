# A user's project. It finds an installed library, or with -DURL=... fetches and builds one.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(URL)
  include(FetchContent)
  FetchContent_Declare(rocshmem GIT_REPOSITORY "${URL}" GIT_TAG main)
  FetchContent_MakeAvailable(rocshmem)
else()
  find_package(ROCSHMEM 3.3 REQUIRED)
endif()

add_library(kernels OBJECT "${EXAMPLE}")
target_link_libraries(kernels PUBLIC roc::rocshmem)
add_executable(ring)
target_link_libraries(ring PRIVATE kernels)

add_executable(ring_static $<TARGET_OBJECTS:kernels>)
target_link_libraries(ring_static PRIVATE roc::rocshmem_static)
