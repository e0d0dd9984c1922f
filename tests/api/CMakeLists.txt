# Most of the checks in this program are made at compile time.
rocshmem_add_job_program(api_test signatures.hip templates.hip types_and_names.hip deepep_test.hip
                         pytorch_test.hip own_names.hip)
# nvcc warns of a reference to a function that a kernel calls, but compiles it correctly.
if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  set_source_files_properties(deepep_test.hip PROPERTIES COMPILE_OPTIONS --diag-suppress=20094)
endif()
rocshmem_add_job_test(NAME api.clients PROGRAM api_test PES 2)
rocshmem_add_job_test(NAME api.shuffled PROGRAM api_test PES 2 SHUFFLE 1
                      ENVIRONMENT ROCSHMEM_CHECK=1)
rocshmem_add_job_test(NAME api.clients PROGRAM api_test PES 2 NETWORKS ${ROCSHMEM_TEST_NETWORKS})

rocshmem_add_program(c_exports_test c_exports_test.c)
target_link_libraries(c_exports_test PRIVATE ${CMAKE_DL_LIBS})
rocshmem_add_job_test(NAME api.c_exports PROGRAM c_exports_test HOST_ONLY)

rocshmem_add_script_test(NAME api.reference SCRIPT test_reference.py HOST_ONLY)
