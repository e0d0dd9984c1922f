# rocshmem_add_program(NAME [STATIC] [NO_KERNELS] sources...)
#
# One of this project's executables. STATIC links the archive and opens src/ to it, for a program
# that calls the library's internals. NO_KERNELS leaves its C++ to the host compiler, which is five
# times as quick as nvcc.
function(rocshmem_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC;NO_KERNELS" "" "")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  if(NOT arg_NO_KERNELS)
    rocshmem_compile_as_hip(${name})
  endif()
  target_link_options(${name} PRIVATE LINKER:--as-needed)
  if(ROCSHMEM_SANITIZE STREQUAL "address")
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:rocshmem_leak_check>)
  endif()
  if(arg_STATIC)
    target_link_libraries(${name} PRIVATE rocshmem_static)
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  else()
    target_link_libraries(${name} PRIVATE rocshmem)
  endif()
endfunction()
