if(NOT ROCSHMEM_PLATFORM STREQUAL "cpu" OR "tests" IN_LIST ROCSHMEM_SKIP_KERNELS_IN)
  return()
endif()

rocshmem_add_program(mistakes groups.hip main.hip ordering.hip)
set_target_properties(mistakes PROPERTIES UNITY_BUILD ON)

rocshmem_add_script_test(NAME shuffle.mistakes SCRIPT test_shuffle.py ARGS Sample)
rocshmem_add_script_test(NAME shuffle.many_seeds SCRIPT test_shuffle.py ARGS ManySeeds FULL)
rocshmem_add_script_test(NAME executor.checks SCRIPT test_groups.py ARGS Calls Jams)
rocshmem_add_script_test(NAME executor.long_jams SCRIPT test_groups.py ARGS LongJams FULL)
