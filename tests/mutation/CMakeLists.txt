# seed.py builds the library once for each fault, and so is run by hand.
rocshmem_add_script_test(NAME mutation.table SCRIPT test_faults.py HOST_ONLY)
