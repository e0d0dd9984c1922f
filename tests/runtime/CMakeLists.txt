set(interpreter commands.c families.c host_commands.c)
rocshmem_add_program(c_pe c_pe.c ${interpreter})
rocshmem_add_program(hip_pe hip_pe.hip ${interpreter})

# These tests start hundreds of processes, which on a GPU take a second or more each.
if(NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
  set(full_on_a_gpu FULL)
endif()
foreach(subject bad_calls endings heap lifecycle mpi unique_id variables)
  rocshmem_add_script_test(NAME runtime_${subject} SCRIPT test_${subject}.py ${full_on_a_gpu}
                           TIMEOUT 600)
  if(NOT full_on_a_gpu)
    rocshmem_add_script_test(NAME runtime_${subject} SCRIPT test_${subject}.py FULL TIMEOUT 600
                             NETWORKS ${ROCSHMEM_TEST_NETWORKS})
  endif()
endforeach()

if(full_on_a_gpu)
  rocshmem_add_script_test(NAME runtime_kernel_error SCRIPT test_bad_calls.py
                           ARGS InKernels.test_the_peers_end_too)
  rocshmem_add_script_test(NAME runtime_stalls SCRIPT test_endings.py ARGS Stalls)
  rocshmem_add_script_test(NAME runtime_heap_at_scale SCRIPT test_heap.py
                           ARGS Size.test_offsets_beyond_four_gibibytes Contents)
  rocshmem_add_script_test(NAME runtime_stalls SCRIPT test_endings.py ARGS Stalls FULL
                           NETWORKS ro_tcp gda)
endif()

rocshmem_add_program(refusing_driver STATIC refusing_driver.c)
foreach(function rsm_shared_export rsm_shared_attach rsm_map_doorbells hipGetDeviceCount
                 cudaGetDeviceCount)
  target_link_options(refusing_driver PRIVATE LINKER:--wrap=${function})
endforeach()
set(driver_tests OnOneHost)
if(USE_RO)
  list(APPEND driver_tests FallingBack)
endif()
if(USE_RO AND USE_GDA)
  list(APPEND driver_tests Doorbells)
endif()
rocshmem_add_script_test(NAME runtime_driver SCRIPT test_driver.py ARGS ${driver_tests})

if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  rocshmem_add_program(cuda_copy cuda_copy.c)
  rocshmem_add_job_test(NAME runtime_cuda_copy PROGRAM cuda_copy)
endif()
