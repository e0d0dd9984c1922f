# The RO back end over TCP, and its baselines. The programs go beside the other benchmarks.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")

rocshmem_add_program(bench_network main.hip)
target_include_directories(bench_network PRIVATE "${PROJECT_SOURCE_DIR}/examples")
add_dependencies(own_benchmarks bench_network)

add_executable(bench_ucx ucx.c)
target_link_libraries(bench_ucx PRIVATE roc::rocshmem_mpi "${ROCSHMEM_UCP_LIBRARY}"
                                        "${ROCSHMEM_UCS_LIBRARY}")
target_include_directories(bench_ucx SYSTEM PRIVATE "${ROCSHMEM_UCX_INCLUDE}")
add_dependencies(benchmarks bench_ucx)

find_library(ROCSHMEM_OSHMEM_LIBRARY oshmem
             DOC "Open MPI's OpenSHMEM, a baseline of the benchmarks")
if(ROCSHMEM_OSHMEM_LIBRARY)
  add_executable(bench_oshmem oshmem.c)
  target_link_libraries(bench_oshmem PRIVATE "${ROCSHMEM_OSHMEM_LIBRARY}" roc::rocshmem_mpi)
  add_dependencies(benchmarks bench_oshmem)
endif()
