rocshmem_add_program(unit_tests STATIC NO_KERNELS allocator.cpp float16.cpp parse.cpp)
# This copy of the allocator takes the place of the library's, and counts its steps.
set(allocator "${PROJECT_SOURCE_DIR}/src/heap/allocator.c")
target_sources(unit_tests PRIVATE "${allocator}")
set_source_files_properties("${allocator}" PROPERTIES COMPILE_OPTIONS -fsanitize-coverage=trace-pc)
target_link_libraries(unit_tests PRIVATE GTest::gtest_main)
rocshmem_add_job_test(NAME unit PROGRAM unit_tests HOST_ONLY)
