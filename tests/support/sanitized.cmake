# The tests of a build with ROCSHMEM_SANITIZE.

# These test the tools or the benchmarks, or build programs and libraries of their own.
set(areas_left_out "compiler|disassembly|hosts|models|mutation|package|python")
set(unsanitized_tests "^bench\\.|\\.(headers|installed|tutorial)$")
# These run the code of their neighbours in the matrix, so they wait for --full.
set(slow_in_this_build "^rma_[23]_pes_wave_64$|^rma_3_pes\\.gda_mixed$|^coll\\.(3pe|grid\\.sample|traffic\\.gda_mixed)$")
string(APPEND slow_in_this_build "|^examples\\.(cg|heat)\\.(ro|gda)")
if(ROCSHMEM_SANITIZE STREQUAL "thread")
  # These run no thread of the host that the rest do not.
  string(APPEND areas_left_out "|adversary|api|check|coll|examples|fuzz|rma|scale|unit")
  string(APPEND unsanitized_tests "|\\.(example|programs|planner|forged_messages)$|^softnic|wave32$")
endif()

# Many tests expect a process to fail, so the reports go to files, and a last test looks there.
set(reports "${PROJECT_BINARY_DIR}/reports")
add_test(NAME sanitizer.clear COMMAND sh -c "rm -rf \"$0\" && mkdir \"$0\"" "${reports}")
add_test(NAME sanitizer.reports COMMAND sh -c "! grep -rl SUMMARY: \"$0\" || ! cat \"$0\"/*" "${reports}")
set_property(TEST sanitizer.clear PROPERTY FIXTURES_SETUP sanitizer)
set_property(TEST sanitizer.reports PROPERTY FIXTURES_CLEANUP sanitizer)

# Some tests ask for more memory than there is.
set(options "log_path='${reports}/report':log_exe_name=1:exitcode=66:allocator_may_return_null=1")
list(APPEND ROCSHMEM_TEST_ENVIRONMENT "ROCSHMEM_TEST_SANITIZER=${ROCSHMEM_SANITIZE}"
     "ASAN_OPTIONS=${options}"
     "UBSAN_OPTIONS=${options}:print_summary=1:print_stacktrace=1"
     "TSAN_OPTIONS=${options}:atexit_sleep_ms=0:suppressions='${CMAKE_CURRENT_LIST_DIR}/tsan.supp'")

# UCX's memory hooks would take a lock in an ending thread that ThreadSanitizer has already dropped.
if(ROCSHMEM_SANITIZE STREQUAL "thread")
  list(APPEND ROCSHMEM_TEST_ENVIRONMENT UCX_MEM_EVENTS=no)
endif()
