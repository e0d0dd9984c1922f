rocshmem_add_script_test(NAME examples.short SCRIPT test_short_examples.py ARGS Sample)
rocshmem_add_script_test(NAME examples.short.every_pe_count SCRIPT test_short_examples.py FULL
                         ARGS EveryPeCount)
rocshmem_add_script_test(NAME examples.heat SCRIPT test_heat.py ARGS Sample Mistakes)
rocshmem_add_script_test(NAME examples.heat.every_pe_count SCRIPT test_heat.py FULL
                         ARGS EveryPeCount)
rocshmem_add_script_test(NAME examples.short SCRIPT test_short_examples.py ARGS Sample.test_examples
                         FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS})
rocshmem_add_script_test(NAME examples.heat SCRIPT test_heat.py ARGS Sample
                         FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS} SAMPLE ro_mixed gda_mixed)
rocshmem_add_script_test(NAME examples.cg SCRIPT test_cg.py ARGS Sample Mistakes)
rocshmem_add_script_test(NAME examples.cg.every_pe_count SCRIPT test_cg.py FULL ARGS EveryPeCount)
rocshmem_add_script_test(NAME examples.cg SCRIPT test_cg.py ARGS Sample
                         FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS} SAMPLE ro_tcp gda)
# Host code, in sixty jobs that a GPU would take minutes to start.
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  rocshmem_add_script_test(NAME examples.cg.files SCRIPT test_cg.py ARGS Files)
endif()
rocshmem_add_script_test(NAME examples.tutorial SCRIPT test_tutorial.py)
rocshmem_add_script_test(NAME bench.run SCRIPT test_bench.py ARGS Bench)
rocshmem_add_script_test(NAME bench.workloads SCRIPT test_bench.py ARGS Workloads FULL)
rocshmem_add_script_test(NAME bench.sweep SCRIPT test_bench.py ARGS Sweep FULL TIMEOUT 1200)
if(USE_RO)
  rocshmem_add_script_test(NAME bench.over_tcp SCRIPT test_bench.py ARGS OverTcp FULL TIMEOUT 600)
endif()
rocshmem_add_script_test(NAME bench.with_mps SCRIPT test_with_mps.py HOST_ONLY)
rocshmem_add_script_test(NAME examples.setup SCRIPT test_setup.py HOST_ONLY)
foreach(name moe matmul)
  set(test NAME examples.${name} SCRIPT test_${name}.py)
  rocshmem_add_script_test(${test} ARGS Sample Edges)
  rocshmem_add_script_test(${test} ARGS Sample FULL NETWORKS ${ROCSHMEM_TEST_NETWORKS}
                           SAMPLE ro_tcp gda_mixed)
  rocshmem_add_script_test(NAME examples.${name}.full SCRIPT test_${name}.py FULL TIMEOUT 900
                           ARGS EveryPeCount Defaults)
endforeach()
foreach(name short_examples heat cg moe matmul)
  rocshmem_add_script_test(NAME examples.${name}.shuffled SCRIPT test_${name}.py ARGS Sample SHUFFLE 1
                           FULL ENVIRONMENT ROCSHMEM_CHECK=1)
endforeach()

# The examples draw no complaint from the checks.
rocshmem_add_script_test(NAME examples.short.checked SCRIPT test_short_examples.py
                         ARGS Sample.test_examples FULL ENVIRONMENT ROCSHMEM_CHECK=1)
foreach(name heat cg moe matmul)
  rocshmem_add_script_test(NAME examples.${name}.checked SCRIPT test_${name}.py ARGS Sample FULL
                           ENVIRONMENT ROCSHMEM_CHECK=1)
endforeach()
