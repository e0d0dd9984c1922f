rocshmem_add_program(host_threads host_threads.c ../support/ranks.c)
target_include_directories(host_threads PRIVATE ..)

set(job NAME threads.host_calls PROGRAM host_threads
        ENVIRONMENT ROCSHMEM_TEST_RANKS=2 ROCSHMEM_HEAP_SIZE=8M ROCSHMEM_TIMEOUT=200)
rocshmem_add_job_test(${job})
rocshmem_add_job_test(${job} ENVIRONMENT ROCSHMEM_CHECK=1 ROCSHMEM_STATS=1 NETWORKS ro_shm)
rocshmem_add_job_test(${job} FULL NETWORKS ro_tcp ro_bounce gda SAMPLE ro_tcp gda)
