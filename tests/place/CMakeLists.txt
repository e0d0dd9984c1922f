rocshmem_add_program(place_test partition_test.hip plan_test.hip value_test.hip memory_test.hip)
target_link_libraries(place_test PRIVATE rocshmem_ranks_main)
# Most of a file's compile time goes on its headers.
set_target_properties(place_test PROPERTIES UNITY_BUILD ON)

rocshmem_add_job_test(NAME place.planner PROGRAM place_test HOST_ONLY
                      ARGS --gtest_filter=Partition.*:Plan.*)

function(add_place_test name)
  rocshmem_add_job_test(NAME place.${name} PROGRAM place_test
                        ARGS --gtest_filter=Job.*:Memory.* --gtest_brief=1 ${ARGN})
endfunction()

add_place_test(3pe PES 3)
add_place_test(4pe.forked ENVIRONMENT ROCSHMEM_TEST_RANKS=4)
foreach(pes 1 2 8)
  add_place_test(${pes}pe PES ${pes} FULL)
endforeach()
add_place_test(4pe PES 4 FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS} ro_posed)

rocshmem_add_script_test(NAME place.example SCRIPT test_programs.py ARGS Example)
rocshmem_add_script_test(NAME place.installed SCRIPT test_programs.py ARGS Installed HOST_ONLY FULL)
