rocshmem_add_program(check_steps steps.hip)

# Each mistake takes a job of its own, which on a GPU takes a second or more to start.
set(sample Transfers.test_a_put_overruns Collectives.test_kinds Collectives.test_two_at_once
           Teams.test_its_context GoodPrograms.test_draw_no_complaint)
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  rocshmem_add_script_test(NAME check.mistakes SCRIPT test_check.py)
else()
  rocshmem_add_script_test(NAME check.sample SCRIPT test_check.py ARGS ${sample})
  rocshmem_add_script_test(NAME check.mistakes SCRIPT test_check.py FULL TIMEOUT 600)
endif()
rocshmem_add_script_test(NAME check.stats SCRIPT test_stats.py)

set(on_networks FULL TIMEOUT 600 NETWORKS ${ROCSHMEM_TEST_NETWORKS})
rocshmem_add_script_test(NAME check.mistakes SCRIPT test_check.py ${on_networks})
rocshmem_add_script_test(NAME check.stats SCRIPT test_stats.py ${on_networks})
