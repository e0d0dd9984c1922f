# One harness, compiled against each library's adapter. scripts/bench builds and runs these.

rocshmem_add_program(bench_rocshmem main.hip)
set(harness_includes "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/examples")
target_include_directories(bench_rocshmem PRIVATE adapters/rocshmem ${harness_includes})

if(USE_GDA)
  rocshmem_add_program(bench_gda_wqes gda_wqes.hip)
  rocshmem_add_program(bench_port_counts port_counts.c)
  target_include_directories(bench_port_counts PRIVATE ${harness_includes} "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(bench_port_counts PRIVATE roc::rocshmem_mpi)
endif()

# Unlike `all`, this includes the programs of NVSHMEM and NCCL, where those are found.
add_custom_target(benchmarks)
add_custom_target(own_benchmarks)
add_custom_target(stream_benchmarks) # What scripts/bench --streams needs.
add_dependencies(benchmarks own_benchmarks stream_benchmarks)
add_dependencies(stream_benchmarks bench_rocshmem)
add_dependencies(own_benchmarks bench_rocshmem)
if(USE_RO)
  add_subdirectory(network)
endif()

rocshmem_add_program(bench_across across.c)
target_include_directories(bench_across PRIVATE ${harness_includes})
target_link_libraries(bench_across PRIVATE roc::rocshmem_mpi)
add_dependencies(own_benchmarks bench_across)

rocshmem_add_program(bench_tensor tensor.c)
target_include_directories(bench_tensor PRIVATE ${harness_includes})
add_dependencies(own_benchmarks bench_tensor)

rocshmem_add_program(bench_layers layers.c)
target_include_directories(bench_layers PRIVATE ${harness_includes})
add_dependencies(own_benchmarks bench_layers)

rocshmem_add_program(bench_startup startup.c)
target_include_directories(bench_startup PRIVATE ${harness_includes})

rocshmem_add_program(bench_links links.hip)
target_include_directories(bench_links PRIVATE ${harness_includes})

add_library(bench_python MODULE EXCLUDE_FROM_ALL python/native.hip)
rocshmem_compile_as_hip(bench_python)
target_link_libraries(bench_python PRIVATE rocshmem)

add_subdirectory(streams)

include(nvshmem.cmake)
add_nvshmem_program(bench_nvshmem main.hip)
if(TARGET bench_nvshmem_program)
  add_dependencies(stream_benchmarks bench_nvshmem_program)
endif()
add_subdirectory(workloads)

# The same harness with every operation in every scope, which only scripts/bench --sweep builds.
rocshmem_add_program(bench_sweep main.hip)
set_target_properties(bench_sweep PROPERTIES EXCLUDE_FROM_ALL ON COMPILE_DEFINITIONS BENCH_SWEEP)
target_include_directories(bench_sweep PRIVATE adapters/rocshmem ${harness_includes})
add_custom_target(sweeps DEPENDS bench_sweep)
add_dependencies(sweeps stream_benchmarks)
add_nvshmem_program(bench_sweep_nvshmem main.hip -DBENCH_SWEEP)
