rocshmem_add_job_program(rma_tests atomics.hip barriers.hip bytes.hip contention.hip contexts.hip
                         memory.hip ordering.hip startup.hip streams.hip tiles.hip transfers.hip
                         typed.hip waits.hip)
# Reading the headers costs more than most of these files. Each has a namespace of its own.
set_target_properties(rma_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 4)

# A GPU compiles slowly and runs fast, and only there can a missing fence show.
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  target_compile_definitions(rma_tests PRIVATE TEST_EVERY_CALL=1 TEST_STRESS_ROUNDS=40)
else()
  target_compile_definitions(rma_tests PRIVATE TEST_EVERY_CALL=0 TEST_STRESS_ROUNDS=2000)
endif()

# add_hip_module(NAME SOURCE options...)
function(add_hip_module name source)
  add_custom_command(OUTPUT ${name}.module DEPENDS ${source} rocshmem VERBATIM
                     COMMAND "${PROJECT_BINARY_DIR}/bin/rocshmem-cc" --genco ${ARGN}
                             "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o ${name}.module)
  target_sources(rma_tests PRIVATE ${name}.module)
endfunction()

foreach(variant complete missing narrow)
  add_hip_module(${variant} module.hip -DMODULE_${variant})
endforeach()
add_hip_module(kernels module_kernels.hip -DROCSHMEM_MODULE)

rocshmem_add_script_test(NAME rma_fatal SCRIPT test_fatal.py)

set(by_default 2_64 3_32 3_64)
foreach(pes 1 2 3 5 8)
  foreach(wave 32 64)
    set(when FULL)
    if(${pes}_${wave} IN_LIST by_default)
      set(when "")
    endif()
    rocshmem_add_job_test(NAME rma_${pes}_pes_wave_${wave} PROGRAM rma_tests PES ${pes} WAVE ${wave}
                          ${when} ENVIRONMENT ROCSHMEM_HEAP_SIZE=64M)
  endforeach()
endforeach()

function(add_rma_test_on_networks pes wave)
  rocshmem_add_job_test(NAME rma_${pes}_pes PROGRAM rma_tests PES ${pes} WAVE ${wave} FULL
                        ENVIRONMENT ROCSHMEM_HEAP_SIZE=64M TIMEOUT 900 NETWORKS ${ARGN})
endfunction()

add_rma_test_on_networks(2 64 ro_tcp gda)
add_rma_test_on_networks(3 ${ROCSHMEM_TEST_NARROW_WAVE} ro_shm ro_bounce ro_mixed ro_posed gda_mixed
                         SAMPLE ro_mixed gda_mixed)
rocshmem_add_script_test(NAME rma_fatal SCRIPT test_fatal.py FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS})
rocshmem_add_job_test(NAME rma_small_ring PROGRAM rma_tests PES 2 FULL NETWORKS ro_tcp
                      ENVIRONMENT ROCSHMEM_HEAP_SIZE=64M ROCSHMEM_RO_RING_SIZE=64k)
# A device full of blocks that loop on one word takes minutes on the software NIC.
rocshmem_add_job_test(NAME rma_plain_nic PROGRAM rma_tests PES 2 FULL NETWORKS gda TIMEOUT 900
                      ARGS --gtest_filter=-CollectiveLaunch.*
                      ENVIRONMENT ROCSHMEM_HEAP_SIZE=64M ROCSHMEM_GDA_QUEUE_DEPTH=256
                                  SOFTNIC_MAX_MESSAGE=300)

set(no_refusals ARGS --gtest_filter=-BadTiles.*) # which would end a job under ROCSHMEM_CHECK
set(shuffled PROGRAM rma_tests ENVIRONMENT ROCSHMEM_HEAP_SIZE=64M)
rocshmem_add_job_test(NAME rma_shuffled ${shuffled} PES 2 SHUFFLE 1
                      ARGS --gtest_filter=Ordering.*:Barriers.*:Locks.*)
rocshmem_add_job_test(NAME rma_shuffled_3_pes ${shuffled} PES 3 SHUFFLE 2 FULL ${no_refusals}
                      ENVIRONMENT ROCSHMEM_CHECK=1)
rocshmem_add_job_test(NAME rma_shuffled_5_pes ${shuffled} PES 5 WAVE 32 SHUFFLE 3 FULL TIMEOUT 900)
rocshmem_add_job_test(NAME rma_shuffled_3_pes ${shuffled} PES 3 WAVE 32 SHUFFLE 4 FULL TIMEOUT 900
                      NETWORKS ro_mixed gda_mixed)

# Good programs draw no complaint from the checks, and run the same while they are counted.
set(inspected PROGRAM rma_tests ENVIRONMENT ROCSHMEM_HEAP_SIZE=64M ROCSHMEM_CHECK=1 ROCSHMEM_STATS=1)
rocshmem_add_job_test(NAME rma_checked ${inspected} PES 2
                      ARGS --gtest_filter=Heap.*:Tiles.*:Typed.*:Locks.*:SymmetricRegistration.*)
rocshmem_add_job_test(NAME rma_checked_3_pes ${inspected} PES 3 FULL ${no_refusals})
rocshmem_add_job_test(NAME rma_checked_3_pes ${inspected} PES 3 FULL TIMEOUT 900 ${no_refusals}
                      NETWORKS ro_mixed gda_mixed)

# The other machines that the software GPU can be.
if(ROCSHMEM_SOFTGPU)
  set(small_heap PROGRAM rma_tests ENVIRONMENT ROCSHMEM_HEAP_SIZE=64M)
  rocshmem_add_job_test(NAME rma_write_back_by_wave ${small_heap} SOFTGPU_WRITE_BACK=wave PES 2
                        ARGS --gtest_filter=Ordering.*:Barriers.BarrierAll*:Locks.*:Streams.Every*)
  rocshmem_add_job_test(NAME rma_rocm_6 ${small_heap} SOFTGPU_ROCM=6.4 PES 3
                        ARGS --gtest_filter=*Registration.*)
  rocshmem_add_job_test(NAME rma_one_device ${small_heap} SOFTGPU_DEVICES=1 SOFTGPU_SEED=2 PES 3 FULL)
endif()
