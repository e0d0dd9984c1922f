# Finds the platform's compiler and libraries, and sets up rocshmem-cc in the build folder.

# Looks in the toolkit that `variable` names, then on PATH, then in the usual folder. Sets
# ROCSHMEM_GPU_ROOT to the toolkit that holds the compiler in bin/.
function(rocshmem_find_kernel_compiler name variable usual_folder)
  find_program(ROCSHMEM_KERNEL_COMPILER ${name} REQUIRED HINTS ENV ${variable} PATHS ${usual_folder}
               PATH_SUFFIXES bin)
  file(REAL_PATH "${ROCSHMEM_KERNEL_COMPILER}" compiler)
  cmake_path(SET root NORMALIZE "${compiler}/../..")
  string(REGEX REPLACE "/$" "" root "${root}")
  set(ROCSHMEM_GPU_ROOT "${root}" PARENT_SCOPE)
  set(kernel_compiler "${compiler}" PARENT_SCOPE)
endfunction()

# Compiles a small kernel with hipcc and the remaining arguments. Sets `complaint` to what it says if
# that fails, and else to nothing.
function(rocshmem_try_hipcc complaint)
  set(source "${PROJECT_BINARY_DIR}/CMakeFiles/try_hipcc.hip")
  file(WRITE "${source}" "#include <hip/hip_runtime.h>\n__global__ void meet() { __syncthreads(); }\n")
  execute_process(COMMAND "${kernel_compiler}" ${ARGN} --cuda-device-only -c -x hip "${source}"
                          -o "${source}.o"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  set(${complaint} "" PARENT_SCOPE)
  if(failed)
    set(${complaint} "${output}(status ${failed})" PARENT_SCOPE)
  endif()
endfunction()

# Sets ROCSHMEM_GPU_OPTIONS to those that keep this compiler from losing a register's value.
function(rocshmem_choose_hipcc_options)
  execute_process(COMMAND "${kernel_compiler}" --version OUTPUT_VARIABLE report ERROR_QUIET)
  string(REGEX MATCH "clang version ([0-9]+)" report "${report}")
  set(clang "${CMAKE_MATCH_1}")
  # Where two divergent branches or loops end together, clang turns the lanes on again only at the
  # outer end. Its register allocator may then put a copy between the two, which no lane runs.
  set(options -mllvm -amdgpu-remove-redundant-endcf=0)
  # An older clang also puts vector copies in front of that restore wherever it has put a scalar
  # one there. Its basic allocator for scalar registers makes no such copies. With that
  # one clang 15 spills hundreds of registers to memory, and without it our code scans clean.
  # That allocator crashes at -O0 without the passes that -optimize-regalloc adds.
  if(clang GREATER 15 AND clang LESS 22)
    list(APPEND options -mllvm -sgpr-regalloc=basic -mllvm -optimize-regalloc)
  endif()
  # Scalar registers spill into the lanes of a vector register. From clang 17, that register may
  # be one whose inactive lanes hold other values, until the release that gave such spills an
  # allocator of their own. Reserving the registers early cures it. Each function then needs some
  # that no call overwrites, which it has only without allocation across functions (IPRA).
  if(clang GREATER 16)
    rocshmem_try_hipcc(no_own_allocator --offload-arch=gfx90a -mllvm -wwm-regalloc=greedy)
    if(NOT no_own_allocator STREQUAL "")
      list(APPEND options -mllvm -amdgpu-prealloc-sgpr-spill-vgprs -mllvm -enable-ipra=0)
    endif()
  endif()
  set(ROCSHMEM_GPU_OPTIONS ${options} PARENT_SCOPE)
endfunction()

set(kernel_compiler "${CMAKE_CXX_COMPILER}")
set(local_gpus "")
if(ROCSHMEM_PLATFORM STREQUAL "amd")
  rocshmem_find_kernel_compiler(hipcc ROCM_PATH /opt/rocm)
  if(EXISTS /dev/kfd)
    execute_process(COMMAND "${ROCSHMEM_GPU_ROOT}/bin/rocm_agent_enumerator"
                    OUTPUT_VARIABLE report ERROR_QUIET)
    string(REGEX MATCHALL "gfx[1-9][0-9a-f]+" local_gpus "${report}")
  endif()
  rocshmem_choose_hipcc_options()
  set(usual_gpus gfx90a gfx1030)
  foreach(gpu gfx942 gfx950)
    rocshmem_try_hipcc(complaint --offload-arch=${gpu})
    if(complaint STREQUAL "")
      list(APPEND usual_gpus ${gpu})
    endif()
  endforeach()
elseif(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  rocshmem_find_kernel_compiler(nvcc CUDA_HOME /usr/local/cuda)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE report RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" local_gpus "${report}")
    list(TRANSFORM local_gpus REPLACE "([0-9]+)\\.([0-9])" "sm_\\1\\2")
  endif()
  set(usual_gpus sm_90)
endif()

set(architectures cpu)
if(NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
  foreach(choice usual_gpus local_gpus GPU_TARGETS ROCSHMEM_ARCHITECTURES)
    if(${choice})
      set(architectures ${${choice}})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES architectures)
endif()
message(STATUS "rocshmem: ${ROCSHMEM_PLATFORM} (${architectures}), MPI ${ROCSHMEM_WITH_MPI}")

include("${CMAKE_CURRENT_LIST_DIR}/rocshmem-dependencies.cmake")

if(ROCSHMEM_PLATFORM STREQUAL "amd")
  list(GET architectures 0 gpu)
  rocshmem_try_hipcc(complaint --offload-arch=${gpu} ${ROCSHMEM_GPU_OPTIONS})
  if(NOT complaint STREQUAL "")
    message(FATAL_ERROR
            "${kernel_compiler} cannot compile for ${gpu} with ${ROCSHMEM_GPU_FLAGS}. Without that "
            "clang may lose a register's value, and kernels then give wrong "
            "results in silence. Name another compiler with ROCM_PATH, or another GPU with "
            "ROCSHMEM_ARCHITECTURES. It said:\n${complaint}")
  endif()
  configure_file(tools/rocshmem_scan.py bin/rocshmem-scan COPYONLY)
  install(PROGRAMS tools/rocshmem_scan.py DESTINATION bin RENAME rocshmem-scan)
endif()

# The same facts for rocshmem-cc and pkg-config.
set(user_includes ${ROCSHMEM_GPU_INCLUDE})
set(user_libraries ${ROCSHMEM_GPU_LIBRARY})
set(user_definitions "")
if(ROCSHMEM_PLATFORM STREQUAL "amd")
  list(APPEND user_definitions __HIP_PLATFORM_AMD__)
endif()
if(ROCSHMEM_WITH_MPI)
  list(APPEND user_includes ${MPI_C_INCLUDE_DIRS})
  list(APPEND user_libraries ${MPI_C_LIBRARIES})
  list(APPEND user_definitions OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
# Naming a compiler's own folder breaks its #include_next.
list(REMOVE_ITEM user_includes ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})

foreach(name ROCSHMEM_GPU_OPTIONS architectures user_includes user_libraries user_definitions)
  list(TRANSFORM ${name} REPLACE "(.+)" "\"\\1\"" OUTPUT_VARIABLE quoted)
  list(JOIN quoted ", " ${name}_json)
endforeach()
configure_file(cmake/toolchain.json.in share/rocshmem/toolchain.json @ONLY)
configure_file(tools/rocshmem-cc bin/rocshmem-cc COPYONLY)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/tools/rocshmem_cc"
     "${PROJECT_BINARY_DIR}/share/rocshmem/rocshmem_cc" SYMBOLIC)

install(PROGRAMS tools/rocshmem-cc DESTINATION bin)
install(DIRECTORY tools/rocshmem_cc DESTINATION share/rocshmem
        FILES_MATCHING PATTERN "*.py" PATTERN "*.c" PATTERN __pycache__ EXCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/share/rocshmem/toolchain.json" DESTINATION share/rocshmem)

set_property(GLOBAL PROPERTY ROCSHMEM_CC "${PROJECT_BINARY_DIR}/bin/rocshmem-cc")
set_property(GLOBAL PROPERTY ROCSHMEM_PLATFORM "${ROCSHMEM_PLATFORM}")
include("${CMAKE_CURRENT_LIST_DIR}/rocshmem-kernels.cmake")
if(NOT PROJECT_IS_TOP_LEVEL)
  _rocshmem_adopt_targets_at_end_of("${CMAKE_SOURCE_DIR}")
endif()
