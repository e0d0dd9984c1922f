/* Gives the typed calls of rocshmem.h their one-line bodies. */
#define RSM_DEFINE_TYPED_CALLS
#include <rocshmem/rocshmem.h>
