if(NOT USE_GDA)
  return()
endif()

rocshmem_add_program(gda_choice_tests STATIC NO_KERNELS port_choice.cpp)
target_link_libraries(gda_choice_tests PRIVATE GTest::gtest_main)
rocshmem_add_job_test(NAME gda.choice PROGRAM gda_choice_tests HOST_ONLY)

rocshmem_add_job_program(gda_tests ports.hip queues.hip)
set_target_properties(gda_tests PROPERTIES UNITY_BUILD ON)
target_compile_definitions(gda_tests PRIVATE "TEST_HAS_DEVICE_HEAP=$<BOOL:${ROCSHMEM_SOFTGPU}>")
set(tight ROCSHMEM_HEAP_SIZE=16M ROCSHMEM_GDA_QUEUE_DEPTH=256 SOFTNIC_MAX_MESSAGE=4096)
rocshmem_add_job_test(NAME gda.queues PROGRAM gda_tests PES 2 NETWORKS gda ENVIRONMENT ${tight}
                      ARGS --gtest_filter=-Ports.*)
rocshmem_add_job_test(NAME gda.queues_5_pes PROGRAM gda_tests PES 5 WAVE 32 FULL
                      NETWORKS gda ENVIRONMENT ${tight}
                      ARGS --gtest_filter=-Ports.*)

function(add_port_test name)
  rocshmem_add_job_test(NAME gda.${name} PROGRAM gda_tests ARGS --gtest_filter=Ports.* ${ARGN}
                        ROCSHMEM_HEAP_SIZE=16M ROCSHMEM_TEAM_SCRATCH_SIZE=4M NETWORKS gda_posed)
endfunction()
add_port_test(port_for_each_pe PES 8 ENVIRONMENT TEST_PORTS=8
              "SOFTNIC_DEVICES=mlx5_0:ib mlx5_1:ib mlx5_2:ib mlx5_3:ib")
add_port_test(two_slow_ports_for_each_pe PES 2 ENVIRONMENT TEST_PORTS=4 SOFTNIC_LATENCY_US=5000
              SOFTNIC_MEGABYTES_A_SECOND=10 "SOFTNIC_DEVICES=mlx5_0:ib mlx5_1:ib")

rocshmem_add_script_test(NAME gda.jobs SCRIPT test_jobs.py ARGS Sample)
rocshmem_add_script_test(NAME gda.every_job SCRIPT test_jobs.py ARGS Every FULL TIMEOUT 600)
