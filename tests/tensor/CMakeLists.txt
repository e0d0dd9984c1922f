# Plain, unoptimised and as one unit, because compiling these takes longer than running them.
add_library(tensor_host_tests OBJECT ranks.cpp descriptions.cpp communicators.cpp handles.cpp
                                     tensors.cpp rows.cpp row_calls.cpp)
target_compile_options(tensor_host_tests PRIVATE -O0)
set_target_properties(tensor_host_tests PROPERTIES UNITY_BUILD ON
                      UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE")
target_link_libraries(tensor_host_tests PRIVATE GTest::gtest roc::rocshmem_gpu)
target_include_directories(tensor_host_tests PRIVATE .. "${include_folder}")

rocshmem_add_program(tensor_tests STATIC in_kernels.hip null_arguments.c probes.c)
target_link_libraries(tensor_tests PRIVATE tensor_host_tests rocshmem_ranks_main)
foreach(function hipMalloc cudaMalloc rsm_allocate rsm_shared_create rsm_import_allocation)
  target_link_options(tensor_tests PRIVATE LINKER:--wrap=${function})
endforeach()

function(add_tensor_test name filter)
  rocshmem_add_job_test(NAME tensor.${name} PROGRAM tensor_tests ${ARGN}
                        ARGS --gtest_filter=${filter} --gtest_brief=1
                        ENVIRONMENT ROCSHMEM_HEAP_SIZE=1M)
endfunction()

add_tensor_test(3pe.forked -Limits.* ENVIRONMENT ROCSHMEM_TEST_RANKS=3)
add_tensor_test(10pe.forked -Limits.* FULL ENVIRONMENT ROCSHMEM_TEST_RANKS=10 ROCSHMEM_CPU_WAVE_SIZE=32)
add_tensor_test(2pe -Limits.* PES 2)
add_tensor_test(1pe -Limits.* PES 1 FULL)
add_tensor_test(5pe -Limits.* PES 5 FULL)
add_tensor_test(limits Limits.* PES 2 FULL)
add_tensor_test(limits Limits.* PES 2 FULL NETWORKS ro_shm gda)
add_tensor_test(2pe.rows RowCalls.*:Rows.Random* PES 2 NETWORKS ro_tcp gda)
add_tensor_test(4pe -Limits.* PES 4 FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS} ro_bounce ro_posed)
add_tensor_test(3pe.forked -Limits.* FULL NETWORKS ro_tcp gda ENVIRONMENT ROCSHMEM_TEST_RANKS=3)

rocshmem_add_script_test(NAME tensor.headers SCRIPT test_programs.py ARGS Headers)
rocshmem_add_script_test(NAME tensor.bad_index SCRIPT test_programs.py ARGS PastTheLastRow)
rocshmem_add_script_test(NAME tensor.bad_index SCRIPT test_programs.py ARGS PastTheLastRow FULL
                         NETWORKS ro_tcp gda SAMPLE ro_tcp)
rocshmem_add_script_test(NAME tensor.programs SCRIPT test_programs.py ARGS Example Benchmark)
rocshmem_add_script_test(NAME tensor.example SCRIPT test_programs.py ARGS Example FULL
                         NETWORKS ${ROCSHMEM_TEST_NETWORKS} ro_posed)
rocshmem_add_script_test(NAME tensor.installed SCRIPT test_programs.py ARGS Installed FULL)

if(ROCSHMEM_SOFTGPU)
  add_tensor_test(rocm_6 Handles.*:Tensors.* PES 3 ENVIRONMENT SOFTGPU_ROCM=6.4)
  add_tensor_test(8pe Handles.* PES 8 ENVIRONMENT SOFTGPU_DEVICES=8)
endif()
