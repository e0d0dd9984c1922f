# The benchmarks are not built with a sanitizer.
if(ROCSHMEM_SANITIZE)
  return()
endif()

# What scripts/validate builds. This folder comes after those of the other tests.
add_custom_target(validation)
foreach(program rocshmem_info bench_links bench_rocshmem bench_streams rma_tests coll_test
                network_tests gda_tests tensor_tests place_test gpucomm_test)
  if(TARGET ${program})
    add_dependencies(validation ${program})
  endif()
endforeach()

if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  rocshmem_add_script_test(NAME validate SCRIPT test_validate.py)
endif()
