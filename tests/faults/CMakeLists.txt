# These drive the programs of tests/runtime. Killing a process can upset others on its GPU, and
# starting one there is slow.
if(NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
  set(full_on_a_gpu FULL)
else()
  set(sampled SAMPLE ro_tcp gda)
endif()

rocshmem_add_script_test(NAME faults.stalls SCRIPT test_stalls.py ARGS Reports)
rocshmem_add_script_test(NAME faults.stalls SCRIPT test_stalls.py ARGS Reports FULL
                         NETWORKS ${ROCSHMEM_TEST_NETWORKS})
rocshmem_add_script_test(NAME faults.stopped_peer SCRIPT test_stalls.py ARGS OverTheNetwork FULL
                         NETWORKS ${ROCSHMEM_TEST_NETWORKS} ${sampled})
rocshmem_add_script_test(NAME faults.signal SCRIPT test_stalls.py ARGS Signal ${full_on_a_gpu})
rocshmem_add_script_test(NAME faults.slow_stalls SCRIPT test_stalls.py ARGS Slow FULL TIMEOUT 600)
rocshmem_add_script_test(NAME faults.slow_stalls SCRIPT test_stalls.py ARGS Slow FULL TIMEOUT 600
                         NETWORKS ro_tcp gda)
rocshmem_add_script_test(NAME faults.start_up SCRIPT test_start_up.py ${full_on_a_gpu}
                         ARGS Strangers Deaths Files)
rocshmem_add_script_test(NAME faults.slow_start_up SCRIPT test_start_up.py ARGS Slow FULL)
rocshmem_add_script_test(NAME faults.late_init SCRIPT test_late_init.py ARGS Quick ${full_on_a_gpu})
rocshmem_add_script_test(NAME faults.lost_in_connect SCRIPT test_late_init.py ARGS OverTheNetwork FULL
                         NETWORKS ro_tcp gda)
rocshmem_add_script_test(NAME faults.slow_init SCRIPT test_late_init.py ARGS Slow FULL TIMEOUT 600)

function(add_absence_test name)
  rocshmem_add_script_test(NAME faults.${name} SCRIPT test_absences.py ${ARGN})
endfunction()

add_absence_test(paused ARGS Paused NETWORKS ro_tcp ${full_on_a_gpu})
add_absence_test(paused ARGS Paused FULL NETWORKS ro_shm)
add_absence_test(paused_for_minutes ARGS PausedForMinutes FULL NETWORKS ro_tcp)
add_absence_test(departed ARGS Departed ${full_on_a_gpu})
add_absence_test(departed ARGS Departed DepartedOverTheNetwork FULL NETWORKS ro_tcp ro_shm gda)
add_absence_test(departed_long_ago ARGS DepartedLongAgo FULL)

function(add_kills name count)
  rocshmem_add_script_test(NAME faults.${name} SCRIPT test_kills.py TIMEOUT 1200
                           ENVIRONMENT ROCSHMEM_TEST_KILLS=${count} ${ARGN})
endfunction()

if(NOT full_on_a_gpu)
  add_kills(few_kills 3)
  add_kills(few_kills 2 NETWORKS ro_tcp gda)
  # 200 in all.
  add_kills(kills 64 FULL)
  add_kills(kills 36 FULL NETWORKS ro_tcp ro_shm)
  add_kills(kills 64 FULL NETWORKS gda)
endif()
