# The larger examples' kernels, timed.

# Builds NAME.hip as bench_NAME, and with NVSHMEM also as bench_NAME_nvshmem.
function(add_workload name)
  cmake_parse_arguments(PARSE_ARGV 1 arg NVSHMEM "" "")
  rocshmem_add_program(bench_${name} ${name}.hip)
  target_include_directories(bench_${name} PRIVATE ../adapters/rocshmem ${harness_includes})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                        "${PROJECT_BINARY_DIR}/bench")
  add_dependencies(own_benchmarks bench_${name})
  if(arg_NVSHMEM)
    add_nvshmem_program(bench_${name}_nvshmem ${name}.hip)
  endif()
endfunction()

add_workload(cg NVSHMEM)
add_workload(moe NVSHMEM)
add_workload(matmul)
target_link_libraries(bench_matmul PRIVATE matmul_unit)
