rocshmem_add_program(gpucomm_test STATIC NO_KERNELS inspect.c buffer_test.cpp collective_test.cpp
                     bad_input_test.cpp communicator_test.cpp)
target_link_libraries(gpucomm_test PRIVATE rocshmem_ranks_main)
# Most of a file's compile time goes on its headers.
set_target_properties(gpucomm_test PROPERTIES UNITY_BUILD ON
                      UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE")
set_source_files_properties(inspect.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# With the smallest scratch, ranks map the buffers of calls above 64 KiB. They then read from each
# other, even between devices.
function(add_gpucomm_test name filter)
  rocshmem_add_job_test(NAME gpucomm.${name} PROGRAM gpucomm_test ${ARGN}
                        ARGS --gtest_filter=${filter} --gtest_brief=1
                        ENVIRONMENT ROCSHMEM_GPUCOMM_STAGING_SIZE=64k ROCSHMEM_LARGE_PROTOCOL=direct)
endfunction()

set(on_ranks -Local.*:Leaving.*)
set(sample Collectives.Data*:Collectives.LargeCallsAt*:Communicators.Several*:Communicators.Live*)
add_gpucomm_test(local Local.*)
add_gpucomm_test(leaving Leaving.*)
add_gpucomm_test(3pe.forked ${on_ranks} ENVIRONMENT ROCSHMEM_TEST_RANKS=3)
add_gpucomm_test(2pe.sample ${sample} PES 2)
add_gpucomm_test(2pe.sample ${sample} PES 2 FULL NETWORKS ro_tcp gda SAMPLE ro_tcp)
foreach(pes 1 2 5 8)
  add_gpucomm_test(${pes}pe ${on_ranks} PES ${pes} FULL TIMEOUT 900)
endforeach()
add_gpucomm_test(4pe ${on_ranks} PES 4 FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS} ro_posed TIMEOUT 900)
add_gpucomm_test(leaving Leaving.* FULL NETWORKS ro_tcp ro_shm gda)
rocshmem_add_job_test(NAME gpucomm.default_staging PROGRAM gpucomm_test PES 2 FULL
                      ARGS --gtest_filter=Collectives.Large* --gtest_brief=1
                      ENVIRONMENT ROCSHMEM_LARGE_PROTOCOL=direct)

rocshmem_add_script_test(NAME gpucomm.programs SCRIPT test_programs.py ARGS Example Benchmark
                         Disagreement.test_counts_that_pad_alike_or_take_different_paths)
rocshmem_add_script_test(NAME gpucomm.disagreement SCRIPT test_programs.py ARGS Disagreement FULL)
rocshmem_add_script_test(NAME gpucomm.disagreement SCRIPT test_programs.py ARGS Disagreement FULL
                         NETWORKS ro_tcp gda)
rocshmem_add_script_test(NAME gpucomm.example SCRIPT test_programs.py ARGS Example FULL
                         NETWORKS ${ROCSHMEM_TEST_NETWORKS})
rocshmem_add_script_test(NAME gpucomm.installed SCRIPT test_programs.py ARGS Installed HOST_ONLY)
