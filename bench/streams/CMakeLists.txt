# The collectives on a stream: one harness, linked with each library's adapter.

function(add_streams_program name adapter)
  rocshmem_add_program(${name} main.hip ../adapters/${adapter}/streams.c)
  target_include_directories(${name} PRIVATE . ${harness_includes})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endfunction()

add_streams_program(bench_streams rocshmem)
add_dependencies(own_benchmarks bench_streams)
add_dependencies(stream_benchmarks bench_streams)

add_streams_program(bench_our_nccl nccl)
target_compile_definitions(bench_our_nccl PRIVATE "NCCL_HEADER=<rocshmem/nccl.h>" IS_OURS=1)
target_link_libraries(bench_our_nccl PRIVATE rocshmem_nccl)
add_dependencies(stream_benchmarks bench_our_nccl)

set(description "NCCL or RCCL, a baseline (default: the Python package nvidia.nccl, or ROCm)")
if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  set(header nccl.h)
  set(library_names libnccl.so.2)
  execute_process(COMMAND python3 -c "import nvidia.nccl as n; print(*n.__path__, sep=';')"
                  OUTPUT_VARIABLE roots OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
elseif(ROCSHMEM_PLATFORM STREQUAL "amd" AND NOT ROCSHMEM_SOFTGPU)
  set(header rccl/rccl.h)
  set(library_names librccl.so librccl.so.1)
  set(roots "${ROCSHMEM_GPU_INCLUDE}/..")
else()
  return()
endif()
find_path(ROCSHMEM_NCCL_ROOT include/${header} PATHS ${roots} NO_DEFAULT_PATH DOC "${description}")
if(NOT ROCSHMEM_NCCL_ROOT)
  return()
endif()
find_library(nccl_library NAMES ${library_names} PATHS "${ROCSHMEM_NCCL_ROOT}" NO_DEFAULT_PATH
             PATH_SUFFIXES lib lib64 lib/${CMAKE_LIBRARY_ARCHITECTURE} NO_CACHE)
if(NOT nccl_library)
  message(WARNING "${ROCSHMEM_NCCL_ROOT} has no ${library_names}, so that baseline is left out")
  return()
endif()

add_streams_program(bench_nccl nccl)
set_target_properties(bench_nccl PROPERTIES EXCLUDE_FROM_ALL ON)
target_include_directories(bench_nccl SYSTEM PRIVATE "${ROCSHMEM_NCCL_ROOT}/include")
target_compile_definitions(bench_nccl PRIVATE "NCCL_HEADER=<${header}>" IS_OURS=0)
target_link_libraries(bench_nccl PRIVATE "${nccl_library}")
# LD_LIBRARY_PATH may name another NCCL, such as PyTorch's.
target_link_options(bench_nccl PRIVATE LINKER:--disable-new-dtags)
add_dependencies(stream_benchmarks bench_nccl)
