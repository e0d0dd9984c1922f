# ROCSHMEM_SANITIZE: a build of the library and its tests that checks itself as it runs.

set(ROCSHMEM_SANITIZE "" CACHE STRING "address (with undefined) or thread, on the cpu platform")
if(NOT ROCSHMEM_SANITIZE)
  return()
elseif(NOT ROCSHMEM_SANITIZE MATCHES "^(address|thread)$")
  message(FATAL_ERROR "ROCSHMEM_SANITIZE is \"${ROCSHMEM_SANITIZE}\"; set it to address or thread.")
elseif(NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
  message(FATAL_ERROR "ROCSHMEM_SANITIZE needs -DROCSHMEM_PLATFORM=cpu, not ${ROCSHMEM_PLATFORM}.")
endif()

# Optimising checked code takes far longer than it saves in one run of the tests.
add_compile_options(-O0 -g1)
set(ROCSHMEM_TEST_EVERY_FORM OFF CACHE BOOL "")

if(ROCSHMEM_SANITIZE STREQUAL "address")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_library(rocshmem_leak_check OBJECT tests/support/leak_check.c)
else()
  # The host's threads are all in C. Kernels order memory with fences, which this tool ignores.
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fsanitize=thread;$<$<C_COMPILER_ID:GNU>:-Wno-tsan>>")
  add_link_options(-fsanitize=thread)
endif()
