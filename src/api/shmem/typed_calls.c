/* Defines the C functions for the host calls of rocshmem/calls/. Each forwards to an entry point of
 * host_abi.h. */
#define RSM_DEFINE_TYPED_CALLS
#include <rocshmem/rocshmem.h>
