/* A fingerprint of the private headers. It is compared to make sure that a program, its modules and
 * all PEs were built with the same headers as the library. */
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
