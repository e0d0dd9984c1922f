if(NOT USE_GDA)
  return()
endif()

rocshmem_add_program(gda_choice_tests STATIC NO_KERNELS port_choice.cpp)
target_link_libraries(gda_choice_tests PRIVATE GTest::gtest_main)
rocshmem_add_job_test(NAME gda.choice PROGRAM gda_choice_tests HOST_ONLY)

rocshmem_add_job_program(gda_tests queues.hip)
set(tight ROCSHMEM_HEAP_SIZE=16M ROCSHMEM_GDA_QUEUE_DEPTH=256 SOFTNIC_MAX_MESSAGE=4096)
rocshmem_add_job_test(NAME gda.queues PROGRAM gda_tests PES 2 NETWORKS gda ENVIRONMENT ${tight})
rocshmem_add_job_test(NAME gda.queues_5_pes PROGRAM gda_tests PES 5 WAVE 32 FULL
                      NETWORKS gda ENVIRONMENT ${tight})

rocshmem_add_script_test(NAME gda.jobs SCRIPT test_jobs.py ARGS Sample)
rocshmem_add_script_test(NAME gda.every_job SCRIPT test_jobs.py ARGS Every FULL TIMEOUT 600)
