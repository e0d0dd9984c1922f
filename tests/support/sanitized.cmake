# The tests of a build with ROCSHMEM_SANITIZE.

# These test the tools or the benchmarks, or build programs and libraries of their own.
set(unsanitized_areas "compiler|disassembly|hosts|models|mutation|package")
set(unsanitized_tests "^bench\\.|\\.(headers|installed|tutorial)$")
set(unsanitized_classes "^Benchmark$")
if(ROCSHMEM_SANITIZE STREQUAL "thread")
  # These add only kernels to what the rest run.
  string(APPEND unsanitized_areas "|adversary|api|coll|examples|fuzz|unit")
  string(APPEND unsanitized_tests "|\\.(example|programs)$")
endif()

# Many tests expect a process to fail, so the reports go to files, and a last test looks there.
set(reports "${PROJECT_BINARY_DIR}/reports")
add_test(NAME sanitizer.clear COMMAND sh -c "rm -rf \"$0\" && mkdir \"$0\"" "${reports}")
add_test(NAME sanitizer.reports COMMAND sh -c "! grep -rl SUMMARY: \"$0\" || ! cat \"$0\"/*" "${reports}")
set_property(TEST sanitizer.clear PROPERTY FIXTURES_SETUP sanitizer)
set_property(TEST sanitizer.reports PROPERTY FIXTURES_CLEANUP sanitizer)

# Some tests ask for more memory than there is.
set(options "log_path='${reports}/report':log_exe_name=1:exitcode=66:allocator_may_return_null=1")
list(APPEND ROCSHMEM_TEST_ENVIRONMENT "ASAN_OPTIONS=${options}"
     "UBSAN_OPTIONS=${options}:print_summary=1:print_stacktrace=1"
     "TSAN_OPTIONS=${options}:atexit_sleep_ms=0:suppressions='${CMAKE_CURRENT_LIST_DIR}/tsan.supp'")
