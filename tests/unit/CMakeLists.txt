rocshmem_add_program(unit_tests STATIC NO_KERNELS allocator.cpp float16.cpp parse.cpp)
target_link_libraries(unit_tests PRIVATE GTest::gtest_main)
rocshmem_add_job_test(NAME unit PROGRAM unit_tests HOST_ONLY)
