/* Linked into a program that is checked for leaks, so that it hears of its own alone. LSAN_OPTIONS
 * takes precedence. */

const char *__lsan_default_suppressions(void) {
  return "leak:libmpi.so\n"      /* MPI_Finalize frees only part of what MPI_Init took */
         "leak:libevent_core\n"; /* the loop of PMIx's thread, which is unloaded by then */
}

/* MPI is built without frame pointers, so only the slow unwinder finds it on a stack. The sanitizer
 * can also misjudge where a loaded library's thread-local block lies, and crash on scanning it. */
const char *__lsan_default_options(void) {
  return "fast_unwind_on_malloc=0:print_suppressions=0:intercept_tls_get_addr=0";
}
