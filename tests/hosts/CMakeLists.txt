rocshmem_add_script_test(NAME hosts SCRIPT test_two_hosts.py HOST_ONLY ARGS TwoHosts)
rocshmem_add_script_test(NAME hosts.endings SCRIPT test_two_hosts.py HOST_ONLY FULL ARGS Endings)
set_property(TEST hosts hosts.endings PROPERTY SKIP_REGULAR_EXPRESSION "cannot make two hosts here")
