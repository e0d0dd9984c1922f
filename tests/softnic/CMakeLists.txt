if(NOT ROCSHMEM_WITH_VERBS)
  return()
endif()
include_directories(SYSTEM "${ROCSHMEM_VERBS_INCLUDE}")

file(GLOB sources CONFIGURE_DEPENDS nic/*.c)
add_library(softnic MODULE ${sources})
set_target_properties(softnic PROPERTIES C_VISIBILITY_PRESET hidden)
target_compile_options(softnic PRIVATE -O2 -g)
# It is loaded into every program of a job, also those that know no sanitizer.
target_compile_options(softnic PRIVATE -fno-sanitize=all)
target_link_options(softnic PRIVATE -fno-sanitize=all)

rocshmem_add_program(softnic_tests verbs.cpp oracle.cpp)
target_link_libraries(softnic_tests PRIVATE GTest::gtest_main "${ROCSHMEM_VERBS_LIBRARY}"
                                            "${ROCSHMEM_MLX5_LIBRARY}")
if(NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
  set_target_properties(softnic_tests PROPERTIES UNITY_BUILD ON)
endif()
add_dependencies(softnic_tests softnic)

rocshmem_add_job_test(NAME softnic.verbs PROGRAM softnic_tests HOST_ONLY NETWORKS gda
                      ARGS --gtest_filter=Nic*)
rocshmem_add_job_test(NAME softnic.oracle PROGRAM softnic_tests NETWORKS gda
                      ARGS --gtest_filter=Oracle*)
rocshmem_add_script_test(NAME softnic.script SCRIPT test_with_softnic.py HOST_ONLY)
