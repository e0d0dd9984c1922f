rocshmem_add_program(scale_links STATIC links.c)
rocshmem_add_job_test(NAME scale.links_300pe PROGRAM scale_links ARGS 300 HOST_ONLY)
rocshmem_add_job_test(NAME scale.links_2000pe PROGRAM scale_links ARGS 2000 HOST_ONLY FULL)
rocshmem_add_job_test(NAME scale.links_4096pe PROGRAM scale_links ARGS 4096 HOST_ONLY FULL)
set_property(TEST scale.links_300pe scale.links_2000pe scale.links_4096pe PROPERTY SKIP_RETURN_CODE 77)

# A GPU serves at most 48 processes at once.
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  rocshmem_add_job_program(scale_collectives STATIC collectives.hip records.c)
  set(job NAME scale.collectives_64pe PROGRAM scale_collectives PES 64 FULL TIMEOUT 900
          ENVIRONMENT ROCSHMEM_HEAP_SIZE=8M ROCSHMEM_TEST_PLACEMENT=01234567)
  rocshmem_add_job_test(${job})
  rocshmem_add_job_test(${job} NETWORKS ro_posed)
  # More nodes than one round of the handshake reaches, and more PEs than the root answers itself.
  rocshmem_add_job_test(NAME scale.collectives_18pe PROGRAM scale_collectives PES 18 FULL
                        ENVIRONMENT ROCSHMEM_HEAP_SIZE=8M ROCSHMEM_TEST_PLACEMENT=0123456789a
                        NETWORKS ro_posed gda_posed SAMPLE ro_posed)
  rocshmem_add_job_test(NAME scale.collectives_256pe PROGRAM scale_collectives PES 256 FULL TIMEOUT 1800
                        ENVIRONMENT ROCSHMEM_HEAP_SIZE=8M ROCSHMEM_MAX_NUM_TEAMS=2 ROCSHMEM_RO_RING_SIZE=256k
                        ROCSHMEM_RO_PEER_TIMEOUT=0 ROCSHMEM_TEST_PLACEMENT=0123456789abcdef
                        NETWORKS ro_posed ARGS --gtest_filter=*.Sum*:*.AHost*)
endif()
