rocshmem_add_program(nccl_test NO_KERNELS collective_test.cpp message_test.cpp communicator_test.cpp
                     bad_input_test.cpp failure_test.cpp loss_test.cpp)
target_link_libraries(nccl_test PRIVATE rocshmem_nccl rocshmem_ranks_main)
# Most of a file's compile time goes on its headers.
set_target_properties(nccl_test PROPERTIES UNITY_BUILD ON
                      UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE")

function(add_nccl_test name filter)
  rocshmem_add_job_test(NAME nccl.${name} PROGRAM nccl_test ${ARGN}
                        ARGS --gtest_filter=${filter} --gtest_brief=1)
endfunction()

set(on_ranks -Local.*:Loss.*)
add_nccl_test(local Local.*)
add_nccl_test(3pe.forked ${on_ranks}:Large.*:Stalls.* ENVIRONMENT ROCSHMEM_TEST_RANKS=3
              ${ROCSHMEM_TEST_SMALL_SCRATCH})
add_nccl_test(stalls Stalls.* ENVIRONMENT ROCSHMEM_TEST_RANKS=3)
add_nccl_test(2pe.sample Messages.*:Collectives.In*:Failures.Nothing* FULL NETWORKS ro_tcp gda SAMPLE ro_tcp gda
              ENVIRONMENT ROCSHMEM_TEST_RANKS=2)
add_nccl_test(large Large.* PES 2 FULL)
foreach(pes 1 2 3 8)
  add_nccl_test(${pes}pe ${on_ranks} PES ${pes} FULL TIMEOUT 900)
  add_nccl_test(${pes}pe ${on_ranks} PES ${pes} FULL NETWORKS ro_tcp gda TIMEOUT 900)
endforeach()
add_nccl_test(5pe ${on_ranks} PES 5 FULL NETWORKS ro_mixed gda_mixed TIMEOUT 900)
add_nccl_test(shuffled ${on_ranks}:Large.* PES 3 FULL SHUFFLE 1 TIMEOUT 900)

add_nccl_test(loss Loss.* ENVIRONMENT ${ROCSHMEM_TEST_WITHOUT_MPS})
if(NOT ROCSHMEM_SOFTGPU)
  # The blocks in glibc's caches would count as in use.
  set(many_kills FULL TIMEOUT 1800 ENVIRONMENT ROCSHMEM_TEST_KILLS=200 ROCSHMEM_TEST_NOTICE_SECONDS=5
                 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 ${ROCSHMEM_TEST_WITHOUT_MPS})
  add_nccl_test(200_kills Loss.* ${many_kills})
  add_nccl_test(200_kills Loss.* NETWORKS ro_tcp gda ${many_kills})
endif()

rocshmem_add_program(recovery_test recovery_test.hip)
target_link_libraries(recovery_test PRIVATE GTest::gtest_main)
rocshmem_add_job_test(NAME nccl.recovery PROGRAM recovery_test
                      ENVIRONMENT ROCSHMEM_HEAP_SIZE=8M ${ROCSHMEM_TEST_WITHOUT_MPS})
rocshmem_add_job_test(NAME nccl.recovery PROGRAM recovery_test FULL NETWORKS ro_tcp gda
                      ENVIRONMENT ROCSHMEM_HEAP_SIZE=8M ROCSHMEM_TEST_KILLS=20
                                  ${ROCSHMEM_TEST_WITHOUT_MPS})

rocshmem_add_script_test(NAME nccl.programs SCRIPT test_programs.py ARGS Example Benchmark)
rocshmem_add_script_test(NAME nccl.installed SCRIPT test_programs.py ARGS Installed HOST_ONLY)
