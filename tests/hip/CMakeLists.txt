set(sources kernels.hip waves.hip streams.hip)
if(NOT ROCSHMEM_PLATFORM STREQUAL "amd")
  list(APPEND sources host_calls.hip)
endif()
# HIP 5 lacks much of what these call.
if(NOT ROCSHMEM_PLATFORM STREQUAL "amd" OR EXISTS "${ROCSHMEM_GPU_INCLUDE}/hip/hip_fp8.h")
  list(APPEND sources language.hip same_bits.hip)
endif()
if(NOT ROCSHMEM_PLATFORM STREQUAL "nvidia")
  list(APPEND sources divergence.hip)
endif()
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  list(APPEND sources executor.hip)
endif()

rocshmem_add_program(test_hip ${sources})
target_link_libraries(test_hip PRIVATE GTest::gtest_main)
if("tests" IN_LIST ROCSHMEM_SKIP_KERNELS_IN)
  set_target_properties(test_hip PROPERTIES UNITY_BUILD ON)
endif()

# Streams that share one of a GPU's hardware queues cannot overlap.
foreach(wave 32 64)
  rocshmem_add_job_test(NAME hip.wave${wave} PROGRAM test_hip WAVE ${wave}
                        ENVIRONMENT CUDA_DEVICE_MAX_CONNECTIONS=32)
endforeach()
rocshmem_add_job_test(NAME hip.shuffled PROGRAM test_hip SHUFFLE 1 FULL)

# It calls an internal function, which only the archive offers.
rocshmem_add_program(test_reach STATIC reach.hip reach_pools.hip)
target_link_libraries(test_reach PRIVATE GTest::gtest_main)
if("tests" IN_LIST ROCSHMEM_SKIP_KERNELS_IN)
  set_target_properties(test_reach PROPERTIES UNITY_BUILD ON)
endif()
rocshmem_add_job_test(NAME hip.reach PROGRAM test_reach)
