# One harness, compiled against each library's adapter. scripts/bench builds and runs these.

rocshmem_add_program(bench_rocshmem main.hip)
set(harness_includes "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/examples")
target_include_directories(bench_rocshmem PRIVATE adapters/rocshmem ${harness_includes})

if(USE_GDA)
  rocshmem_add_program(bench_gda_entries gda_entries.hip)
endif()

# Unlike `all`, this includes the NVSHMEM program where NVSHMEM is found.
add_custom_target(benchmarks)
add_custom_target(own_benchmarks)
add_dependencies(benchmarks own_benchmarks)
add_dependencies(own_benchmarks bench_rocshmem)
if(USE_RO)
  add_subdirectory(network)
endif()

rocshmem_add_program(bench_tensor tensor.c)
target_include_directories(bench_tensor PRIVATE ${harness_includes})
add_dependencies(own_benchmarks bench_tensor)

rocshmem_add_program(bench_layers layers.c)
target_include_directories(bench_layers PRIVATE ${harness_includes})
add_dependencies(own_benchmarks bench_layers)

if(NOT ROCSHMEM_PLATFORM STREQUAL "nvidia")
  return()
endif()

execute_process(COMMAND python3 -c "import nvidia.nvshmem as n; print(*n.__path__, sep=';')"
                OUTPUT_VARIABLE package OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_path(ROCSHMEM_NVSHMEM_ROOT include/nvshmem.h PATHS ${package} NO_DEFAULT_PATH
          DOC "NVSHMEM, the benchmarks' baseline (default: the Python package nvidia.nvshmem)")
if(NOT ROCSHMEM_NVSHMEM_ROOT)
  return()
endif()

# Plain nvcc, as NVSHMEM's users build. Only the HIP name map comes from this project.
set(nvshmem "${ROCSHMEM_NVSHMEM_ROOT}")
set(adapter "${CMAKE_CURRENT_SOURCE_DIR}/adapters/nvshmem")
set(includes "${adapter}" ${harness_includes} "${nvshmem}/include" "${PROJECT_BINARY_DIR}/include"
             ${MPI_C_INCLUDE_DIRS})
list(TRANSFORM includes PREPEND -I)
list(GET architectures 0 architecture)
file(GLOB harness *.hpp)
add_custom_command(
  OUTPUT bench_nvshmem
  COMMAND "${kernel_compiler}" -std=c++17 -O3 -arch=${architecture} -rdc=true -DOMPI_SKIP_MPICXX
          ${includes} -x cu "${CMAKE_CURRENT_SOURCE_DIR}/main.hip" -o bench_nvshmem
          "-L${nvshmem}/lib" -lnvshmem_device -lcuda
          -Xlinker "${nvshmem}/lib/libnvshmem_host.so.3,$<JOIN:${MPI_C_LIBRARIES},$<COMMA>>"
          -Xlinker "--disable-new-dtags,-rpath,${nvshmem}/lib"
  DEPENDS main.hip ${harness} "${adapter}/library.hpp"
  COMMENT "Building the NVSHMEM baseline"
  VERBATIM)
add_custom_target(bench_nvshmem_program DEPENDS bench_nvshmem)
add_dependencies(benchmarks bench_nvshmem_program)
