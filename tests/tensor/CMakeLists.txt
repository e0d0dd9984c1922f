# Unoptimised and as one unit, because compiling these takes longer than running them.
add_library(tensor_host_tests OBJECT ranks.cpp descriptions.cpp communicators.cpp handles.cpp
                                     tensors.cpp rows.cpp row_calls.cpp)
set_target_properties(tensor_host_tests PROPERTIES UNITY_BUILD ON)
target_compile_options(tensor_host_tests PRIVATE -O0)
target_link_libraries(tensor_host_tests PUBLIC GTest::gtest PRIVATE rocshmem_static)
target_include_directories(tensor_host_tests PUBLIC ..)
rocshmem_compile_as_hip(tensor_host_tests)

rocshmem_add_program(tensor_tests STATIC main.cpp in_kernels.hip null_arguments.c probes.c)
set_target_properties(tensor_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(tensor_tests PRIVATE tensor_host_tests)
foreach(function hipMalloc cudaMalloc rsm_allocate rsm_shared_create rsm_import_allocation)
  target_link_options(tensor_tests PRIVATE LINKER:--wrap=${function})
endforeach()

set(small_heap ENVIRONMENT ROCSHMEM_HEAP_SIZE=1M)
rocshmem_add_job_test(NAME tensor.forked.3_ranks PROGRAM tensor_tests ARGS 3 WAVE 64)
rocshmem_add_job_test(NAME tensor.2_pes PROGRAM tensor_tests PES 2 ${small_heap})
rocshmem_add_job_test(NAME tensor.forked.10_ranks PROGRAM tensor_tests ARGS 10 WAVE 32 FULL)
foreach(pes 1 5)
  rocshmem_add_job_test(NAME tensor.${pes}_pes PROGRAM tensor_tests PES ${pes} FULL ${small_heap})
endforeach()
rocshmem_add_job_test(NAME tensor.4_pes PROGRAM tensor_tests PES 4 FULL ${small_heap}
                      NETWORKS ${ROCSHMEM_TEST_NETWORKS} ro_bounce ro_posed)
rocshmem_add_job_test(NAME tensor.rows PROGRAM tensor_tests PES 2 ${small_heap} NETWORKS ro_tcp gda
                      ARGS --gtest_filter=RowCalls.*:Rows.Random*)

rocshmem_add_script_test(NAME tensor.headers SCRIPT test_programs.py ARGS Headers)
rocshmem_add_script_test(NAME tensor.programs SCRIPT test_programs.py ARGS Example Benchmark)
rocshmem_add_script_test(NAME tensor.example SCRIPT test_programs.py ARGS Example FULL
                         NETWORKS ${ROCSHMEM_TEST_NETWORKS} ro_posed)
rocshmem_add_script_test(NAME tensor.installed SCRIPT test_programs.py ARGS Installed FULL)
