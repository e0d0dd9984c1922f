# add_nvshmem_program(NAME source [OPTION...])
#
# Where NVSHMEM is found, builds SOURCE against it, as the target NAME_program.

if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  execute_process(COMMAND python3 -c "import nvidia.nvshmem as n; print(*n.__path__, sep=';')"
                  OUTPUT_VARIABLE package OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_path(ROCSHMEM_NVSHMEM_ROOT include/nvshmem.h PATHS ${package} NO_DEFAULT_PATH
            DOC "NVSHMEM, the benchmarks' baseline (default: the Python package nvidia.nvshmem)")
endif()

# Plain nvcc, as NVSHMEM's users build. Only the HIP name map comes from this project: the adapter's
# folder has a rocshmem/rocshmem.hpp that hides ours.
function(add_nvshmem_program name source)
  if(NOT ROCSHMEM_NVSHMEM_ROOT)
    return()
  endif()
  set(nvshmem "${ROCSHMEM_NVSHMEM_ROOT}")
  set(includes "${PROJECT_SOURCE_DIR}/bench/adapters/nvshmem" ${harness_includes}
               "${nvshmem}/include" "${PROJECT_BINARY_DIR}/include" ${MPI_C_INCLUDE_DIRS})
  list(TRANSFORM includes PREPEND -I)
  list(GET architectures 0 architecture)
  cmake_path(ABSOLUTE_PATH source)
  set(program "${PROJECT_BINARY_DIR}/bench/${name}")
  add_custom_command(
    OUTPUT "${program}"
    COMMAND "${kernel_compiler}" -std=c++17 -O3 -arch=${architecture} -rdc=true -DOMPI_SKIP_MPICXX
            ${includes} ${ARGN} -x cu "${source}" -o "${program}" -MD -MF "${program}.d"
            "-L${nvshmem}/lib" -lnvshmem_device -lcuda
            -Xlinker "${nvshmem}/lib/libnvshmem_host.so.3,$<JOIN:${MPI_C_LIBRARIES},$<COMMA>>"
            -Xlinker "--disable-new-dtags,-rpath,${nvshmem}/lib"
    DEPENDS "${source}"
    DEPFILE "${program}.d"
    COMMENT "Building ${name} against NVSHMEM"
    VERBATIM)
  add_custom_target(${name}_program DEPENDS "${program}")
  if(name MATCHES sweep)
    add_dependencies(sweeps ${name}_program)
  else()
    add_dependencies(benchmarks ${name}_program)
  endif()
endfunction()
