rocshmem_add_program(check_steps steps.hip)

# Each mistake takes a job of its own.
rocshmem_add_script_test(NAME check.sample SCRIPT test_check.py
                         ARGS Transfers.test_a_put_overruns Transfers.test_freed_memory
                              Collectives.test_a_kernels_refusal_ends_the_job
                              Teams.test_a_destroyed_team GoodPrograms.test_draw_no_complaint)
rocshmem_add_script_test(NAME check.mistakes SCRIPT test_check.py FULL TIMEOUT 600)
rocshmem_add_script_test(NAME check.stats SCRIPT test_stats.py)

rocshmem_add_script_test(NAME check.agreement.sample SCRIPT test_agreement.py
                         ARGS Members.test_kinds Members.test_counts OneMember.test_workgroups
                              OneMember.test_a_kernel_beside_a_stream_call)
rocshmem_add_script_test(NAME check.agreement SCRIPT test_agreement.py FULL TIMEOUT 600)
rocshmem_add_script_test(NAME check.agreement.sample SCRIPT test_agreement.py
                         ARGS Members.test_kinds FULL NETWORKS ro_tcp SAMPLE ro_tcp)
rocshmem_add_script_test(NAME check.agreement.checked SCRIPT test_agreement.py FULL TIMEOUT 600
                         ENVIRONMENT ROCSHMEM_CHECK=1)

set(on_networks FULL TIMEOUT 600 NETWORKS ${ROCSHMEM_TEST_NETWORKS})
rocshmem_add_script_test(NAME check.mistakes SCRIPT test_check.py ${on_networks})
rocshmem_add_script_test(NAME check.stats SCRIPT test_stats.py ${on_networks})
rocshmem_add_script_test(NAME check.agreement SCRIPT test_agreement.py ${on_networks})
