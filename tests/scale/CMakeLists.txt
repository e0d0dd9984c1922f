rocshmem_add_program(scale_links STATIC links.c)
rocshmem_add_job_test(NAME scale.links_300pe PROGRAM scale_links ARGS 300 HOST_ONLY)
rocshmem_add_job_test(NAME scale.links_4096pe PROGRAM scale_links ARGS 4096 HOST_ONLY FULL)
set_property(TEST scale.links_300pe scale.links_4096pe PROPERTY SKIP_RETURN_CODE 77)

# A GPU serves at most 48 processes at once.
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  rocshmem_add_job_program(scale_collectives collectives.hip)
  set(job NAME scale.collectives_64pe PROGRAM scale_collectives PES 64 FULL TIMEOUT 900
          ENVIRONMENT ROCSHMEM_HEAP_SIZE=8M ROCSHMEM_TEST_PLACEMENT=01234567)
  rocshmem_add_job_test(${job})
  rocshmem_add_job_test(${job} NETWORKS ro_posed)
endif()
