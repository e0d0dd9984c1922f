# How a test is declared. FULL tests run only under `ctest -C full`.
#
# With NETWORKS, a declaration gives one test for each setting named (tests/support/on-network lists
# them) whose back end is built. It is called NAME.SETTING and has the setting for a label. Those also
# named under SAMPLE run by default even if the declaration is FULL.
#
# With SHUFFLE SEED, a test exists only on cpu, and runs under ROCSHMEM_CPU_SHUFFLE=SEED.

find_package(GTest REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(STRINGS "${PROJECT_SOURCE_DIR}/scripts/local-job.env" ROCSHMEM_TEST_ENVIRONMENT REGEX "^[A-Z]")

# The settings on which every test of a job must pass.
set(ROCSHMEM_TEST_NETWORKS ro_tcp ro_shm ro_mixed gda gda_mixed)

# With this, small collectives reach every protocol. A test with a small heap always gets it.
set(ROCSHMEM_TEST_SMALL_SCRATCH ROCSHMEM_TEAM_SCRATCH_SIZE=512K)

# For a test that kills a PE. Under NVIDIA's MPS, its running kernels would fault all the others.
set(ROCSHMEM_TEST_WITHOUT_MPS CUDA_MPS_PIPE_DIRECTORY=/dev/null)

# For a test that should run with narrow waves on cpu, and on a GPU all the same.
set(ROCSHMEM_TEST_NARROW_WAVE 64)
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  set(ROCSHMEM_TEST_NARROW_WAVE 32)
endif()

# rocshmem_add_job_program(NAME sources...)
#
# A GoogleTest program in which every PE runs every test; see support/job.hpp.
function(rocshmem_add_job_program name)
  rocshmem_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE rocshmem_job_main)
endfunction()

# Reads the arg_* variables of its callers.
function(_rocshmem_add_one_test name full)
  if(slow_in_this_build AND name MATCHES "${slow_in_this_build}")
    set(full ON)
  elseif(sampled_in_this_build AND name MATCHES "${sampled_in_this_build}")
    set(full OFF)
  endif()
  if(ROCSHMEM_SANITIZE AND name MATCHES "${unsanitized_tests}")
    set(only_when CONFIGURATIONS never)
  elseif(full)
    set(only_when CONFIGURATIONS full)
  endif()
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT 300)
  endif()
  if(ROCSHMEM_SOFTGPU)
    # Each test has devices of its own.
    list(PREPEND ARGN "${PROJECT_SOURCE_DIR}/scripts/with-softgpu")
    list(APPEND arg_ENVIRONMENT "ROCSHMEM_TEST_BUILD=${PROJECT_BINARY_DIR}")
  endif()
  add_test(NAME ${name} ${only_when} COMMAND ${ARGN})
  set_property(TEST ${name} PROPERTY TIMEOUT ${arg_TIMEOUT})
  set_property(TEST ${name} PROPERTY ENVIRONMENT ${ROCSHMEM_TEST_ENVIRONMENT} ${arg_ENVIRONMENT})
  if(ROCSHMEM_SANITIZE)
    set_property(TEST ${name} PROPERTY FIXTURES_REQUIRED sanitizer)
  endif()
  if(full)
    set_property(TEST ${name} APPEND PROPERTY LABELS full)
  endif()
  if(alone_in_this_build AND name MATCHES "${alone_in_this_build}")
    set_property(TEST ${name} PROPERTY RUN_SERIAL ON)
  endif()
  if(arg_HOST_ONLY)
    set_property(TEST ${name} APPEND PROPERTY LABELS host_only)
  elseif(NOT ROCSHMEM_PLATFORM STREQUAL "cpu" AND NOT ROCSHMEM_SOFTGPU)
    # Spinning kernels of two jobs could keep each other off the GPU.
    set_property(TEST ${name} PROPERTY RESOURCE_LOCK gpu)
  elseif(arg_PES)
    set_property(TEST ${name} PROPERTY PROCESSORS ${arg_PES})
  endif()
endfunction()

function(_rocshmem_add_test_on network)
  if((network MATCHES ^ro AND NOT USE_RO) OR (network MATCHES ^gda AND NOT USE_GDA) OR
     (network STREQUAL ro_bounce AND NOT ROCSHMEM_PLATFORM STREQUAL "cpu"))
    return()
  endif()
  if(network IN_LIST arg_SAMPLE)
    set(arg_FULL OFF)
  endif()
  # The software NIC is a host thread.
  if(network MATCHES ^gda AND NOT ROCSHMEM_PLATFORM STREQUAL "cpu" AND NOT ROCSHMEM_SOFTGPU)
    list(PREPEND arg_ENVIRONMENT ROCSHMEM_HEAP_ALLOCATOR_TYPE=host)
  endif()
  list(APPEND arg_ENVIRONMENT "ROCSHMEM_TEST_BUILD=${PROJECT_BINARY_DIR}")
  set(name ${arg_NAME}.${network})
  _rocshmem_add_one_test(${name} ${arg_FULL} "${PROJECT_SOURCE_DIR}/tests/support/on-network"
                         ${network} ${ARGN})
  set_property(TEST ${name} APPEND PROPERTY LABELS ${network})
  if(network MATCHES _mixed$)
    set_property(TEST ${name} PROPERTY SKIP_RETURN_CODE 77)
  endif()
endfunction()

function(_rocshmem_add_test)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Test ${arg_NAME}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(arg_SHUFFLE AND NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
    return()
  elseif(arg_SHUFFLE)
    list(APPEND arg_ENVIRONMENT ROCSHMEM_CPU_SHUFFLE=${arg_SHUFFLE})
  endif()
  if(arg_ENVIRONMENT MATCHES "ROCSHMEM_HEAP_SIZE=[0-9]+M")
    list(PREPEND arg_ENVIRONMENT ${ROCSHMEM_TEST_SMALL_SCRATCH})
  endif()
  if(NOT arg_NETWORKS)
    _rocshmem_add_one_test(${arg_NAME} ${arg_FULL} ${ARGN})
  endif()
  foreach(network IN LISTS arg_NETWORKS)
    _rocshmem_add_test_on(${network} ${ARGN})
  endforeach()
endfunction()

# rocshmem_add_job_test(NAME name PROGRAM target [PES n] [WAVE 32|64] [FULL] [HOST_ONLY]
#                       [NETWORKS ... [SAMPLE ...]] [ARGS ...] [ENVIRONMENT A=b ...] [TIMEOUT seconds])
#
# Runs the program under mpirun, or with no PES by itself. A GPU has one wave width, so off cpu the
# WAVE 32 entries are dropped.
function(rocshmem_add_job_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "FULL;HOST_ONLY" "NAME;PROGRAM;PES;WAVE;SHUFFLE;TIMEOUT"
                        "ARGS;ENVIRONMENT;NETWORKS;SAMPLE")
  rocshmem_is_left_out(${arg_PROGRAM} left_out)
  if(left_out)
    return()
  endif()
  if(arg_WAVE AND ROCSHMEM_PLATFORM STREQUAL "cpu")
    list(APPEND arg_ENVIRONMENT ROCSHMEM_CPU_WAVE_SIZE=${arg_WAVE})
  elseif(arg_WAVE EQUAL 32)
    return()
  endif()
  if(arg_PES)
    set(launcher "${MPIEXEC_EXECUTABLE}" -np ${arg_PES})
  endif()
  _rocshmem_add_test(${launcher} $<TARGET_FILE:${arg_PROGRAM}> ${arg_ARGS})
endfunction()

# rocshmem_add_script_test(NAME name SCRIPT test_x.py [FULL] [HOST_ONLY]
#                          [NETWORKS ... [SAMPLE ...]] [ARGS ...] [ENVIRONMENT A=b ...] [TIMEOUT seconds])
#
# Runs a Python unittest file; ARGS may name some of its classes. HOST_ONLY tests need no device.
function(rocshmem_add_script_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "FULL;HOST_ONLY" "NAME;SCRIPT;SHUFFLE;TIMEOUT"
                        "ARGS;ENVIRONMENT;NETWORKS;SAMPLE")
  cmake_path(ABSOLUTE_PATH arg_SCRIPT)
  cmake_path(GET arg_SCRIPT PARENT_PATH folder)
  cmake_path(GET arg_SCRIPT STEM module)
  list(PREPEND arg_ENVIRONMENT
       "ROCSHMEM_TEST_BUILD=${PROJECT_BINARY_DIR}" "ROCSHMEM_TEST_SOURCE=${PROJECT_SOURCE_DIR}"
       "ROCSHMEM_TEST_PLATFORM=${ROCSHMEM_PLATFORM}" PYTHONDONTWRITEBYTECODE=1
       "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_SOURCE_DIR}/tests:${folder}")
  if("bench" IN_LIST ROCSHMEM_SKIP_KERNELS_IN)
    list(APPEND arg_ENVIRONMENT ROCSHMEM_TEST_NO_BENCHMARKS=1)
  endif()
  list(TRANSFORM arg_ARGS PREPEND ${module}.)
  if(NOT arg_ARGS)
    set(arg_ARGS ${module})
  endif()
  _rocshmem_add_test("${Python3_EXECUTABLE}" -m unittest --verbose ${arg_ARGS})
endfunction()
