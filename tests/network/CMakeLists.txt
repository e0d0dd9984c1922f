rocshmem_add_job_program(network_tests atomics.hip cost.hip lockstep.hip progress.hip queue.hip
                         shared_queues.hip)
set_target_properties(network_tests PROPERTIES UNITY_BUILD ON)
target_compile_definitions(network_tests PRIVATE
                           "TEST_HEAP_IS_ON_HOST=$<STREQUAL:${ROCSHMEM_PLATFORM},cpu>")

function(add_network_test name filter)
  rocshmem_add_job_test(NAME network.${name} PROGRAM network_tests ARGS --gtest_filter=${filter}
                        ${ARGN})
endfunction()

# Between mapped peers a host's atomic is a kernel, and there is no queue to count in.
add_network_test(ipc -Cost.*:Progress.*Fills* PES 3)
add_network_test(all * PES 3 FULL NETWORKS ro_tcp ro_bounce ro_posed SAMPLE ro_tcp)
add_network_test(all * PES 3 WAVE ${ROCSHMEM_TEST_NARROW_WAVE} FULL NETWORKS ro_shm ro_mixed
                 SAMPLE ro_mixed)
# To a NIC, each row of a tile is a WQE.
add_network_test(all -Cost.AStridedTile* PES 3 FULL NETWORKS gda gda_mixed SAMPLE gda_mixed)
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  add_network_test(bouncing Atomics.*:Queue.AFence* PES 3 NETWORKS ro_posed ENVIRONMENT ROCSHMEM_RO_DIRECT=0)
endif()

function(add_fault_test name)
  rocshmem_add_script_test(NAME network.${name} SCRIPT test_faults.py ${ARGN})
endfunction()

add_fault_test(dead_peer ARGS DeadPeer FULL NETWORKS ro_posed gda_mixed SAMPLE ro_posed
               ENVIRONMENT ${ROCSHMEM_TEST_WITHOUT_MPS})
add_fault_test(one_core ARGS OneCore NETWORKS ro_tcp)
add_fault_test(cut_link ARGS CutLink FULL NETWORKS ro_mixed)

# The ring's positions start just short of their wrap.
add_network_test(small_ring *Queue.* PES 3 NETWORKS ro_tcp ENVIRONMENT ROCSHMEM_RO_RING_SIZE=64k)

rocshmem_add_program(forged_messages STATIC forged_messages.c)
target_link_options(forged_messages PRIVATE LINKER:--wrap=rsm_fail)
# A refusal frees nothing, since it ends a real job.
rocshmem_add_job_test(NAME network.forged_messages PROGRAM forged_messages HOST_ONLY
                      ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)

rocshmem_add_program(open_fetches STATIC open_fetches.c)
rocshmem_add_job_test(NAME network.open_fetches PROGRAM open_fetches HOST_ONLY)

rocshmem_add_program(held_copier STATIC held_copier.c)
target_link_options(held_copier PRIVATE LINKER:--wrap=rsm_copier_wait)
rocshmem_add_job_test(NAME network.held_copier PROGRAM held_copier PES 2 NETWORKS ro_tcp
                      ENVIRONMENT ROCSHMEM_RO_DIRECT=0 ROCSHMEM_RO_PEER_TIMEOUT=4s)

# Frameworks ask CUDA for a single queue, to keep their launches in order.
if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  add_network_test(one_queue SharedQueues.Small*:Progress.*Fills* PES 3 NETWORKS ro_tcp
                   ENVIRONMENT CUDA_DEVICE_MAX_CONNECTIONS=1)
endif()

# Each of the ways in which the host copies on AMD, with ROCm's default of four hardware queues.
if(ROCSHMEM_SOFTGPU)
  set(on_ro PES 3 NETWORKS ro_tcp ENVIRONMENT GPU_MAX_HW_QUEUES=4)
  add_network_test(small_bar SharedQueues.*:Progress.* ${on_ro} SOFTGPU_LARGE_BAR=off)
  add_network_test(two_engines SharedQueues.*:Progress.Needs* ${on_ro} SOFTGPU_COPY_ENGINES=2)
endif()
