rocshmem_add_script_test(NAME examples.short SCRIPT test_short_examples.py ARGS Sample)
rocshmem_add_script_test(NAME examples.short.every_pe_count SCRIPT test_short_examples.py FULL
                         ARGS EveryPeCount)
rocshmem_add_script_test(NAME examples.heat SCRIPT test_heat.py ARGS Sample Mistakes)
rocshmem_add_script_test(NAME examples.heat.every_pe_count SCRIPT test_heat.py FULL
                         ARGS EveryPeCount)
rocshmem_add_script_test(NAME examples.tutorial SCRIPT test_tutorial.py)
rocshmem_add_script_test(NAME bench.run SCRIPT test_bench.py)
rocshmem_add_script_test(NAME bench.with_mps SCRIPT test_with_mps.py HOST_ONLY)
