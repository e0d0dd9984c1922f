# rocshmem_add_program(NAME [STATIC] sources...)
#
# One of this project's executables. STATIC links the archive and opens src/ to it, for a program
# that calls the library's internals.
function(rocshmem_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg STATIC "" "")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  rocshmem_compile_as_hip(${name})
  target_link_options(${name} PRIVATE LINKER:--as-needed)
  if(arg_STATIC)
    target_link_libraries(${name} PRIVATE rocshmem_static)
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  else()
    target_link_libraries(${name} PRIVATE rocshmem)
  endif()
endfunction()
