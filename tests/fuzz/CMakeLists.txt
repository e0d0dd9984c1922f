rocshmem_add_program(fuzz STATIC main.c bootstrap.c ro.c variables.c)
target_link_options(fuzz PRIVATE LINKER:--wrap=connect LINKER:--wrap=rsm_fail)

foreach(target variables unique_id rendezvous peer_records gather notices ro)
  rocshmem_add_job_test(NAME fuzz.${target} PROGRAM fuzz HOST_ONLY ARGS ${target})
endforeach()
