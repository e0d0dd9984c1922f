/* The number by which programs, modules and PEs show that they have the library's private headers.
 */
#pragma once

#include <rocshmem/detail/headers_hash.h>
#include <rocshmem/detail/world/unit_abi.h>
#include <rocshmem/detail/world/world_abi.h>

/* The sizes catch what the build's hash cannot: an installed header that was edited afterwards, and
 * an option that packs structures. */
#define RSM_LAYOUTS                                                                 \
  ((uint64_t)RSM_HEADERS_HASH << 32 |                                               \
   (uint32_t)(sizeof(struct rsm_device_world) + 1021 * sizeof(struct rsm_reports) + \
              1048573 * sizeof(struct rsm_unit_values)))

#ifdef __cplusplus
extern "C"
#endif
    /* Ends the process unless `layouts` is the library's. `inside` is any address of the caller's
       file. */
    __attribute__((visibility("default"))) void
    rocshmem_internal_check_layouts(uint64_t layouts, const void *inside);
