#pragma once

#include <wholememory/wholememory_tensor.h>

#ifdef __cplusplus
extern "C"
#endif
    /* Its text, or "" if all refuse. `vector` is of ints, and on a handle. */
    const char *
    first_call_that_takes_null(wholememory_comm_t comm, wholememory_tensor_t vector);
