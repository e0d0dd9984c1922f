# The models do not depend on the platform, so one checks them.
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  rocshmem_add_script_test(NAME models SCRIPT test_models.py HOST_ONLY)
  set_property(TEST models PROPERTY SKIP_REGULAR_EXPRESSION "spin is not installed")
endif()
