rocshmem_add_script_test(NAME hosts SCRIPT test_two_hosts.py HOST_ONLY)
set_property(TEST hosts PROPERTY SKIP_REGULAR_EXPRESSION "cannot make two hosts here")
