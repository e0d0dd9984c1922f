/* How a PE names memory that it has not mapped. */
#pragma once

#include <rocshmem/detail/tile/shape_abi.h>

/* In the order of ROCSHMEM_BACKEND's values, which is best first. */
enum rsm_backend { RSM_BACKEND_AUTO, RSM_BACKEND_IPC, RSM_BACKEND_GDA, RSM_BACKEND_RO };

/* The registration in place p is region RSM_FIRST_REGISTERED_REGION + p. */
enum { RSM_AREAS_REGION, RSM_HEAP_REGION, RSM_CONTROL_REGION, RSM_FIRST_REGISTERED_REGION };

/* A far address is a tag, a region and an offset, and is the same on every PE. A table of peers'
 * copies holds one for each peer that is not mapped, so that adding an offset works on both. */
RSM_SHARED uint64_t rsm_unmapped_address(size_t region, uint64_t offset) {
  return (uint64_t)1 << 63 | (uint64_t)region << 48 | offset;
}

RSM_SHARED bool rsm_is_unmapped(const void *address) { return (intptr_t)address < 0; }

RSM_SHARED size_t rsm_unmapped_region(uint64_t address) { return address >> 48 & 0x7fff; }

RSM_SHARED uint64_t rsm_unmapped_offset(uint64_t address) { return address << 16 >> 16; }

/* Below its entry points, a network transport sees every shape as a put's, also in a get. */
enum { RSM_REMOTE = RSM_DEST, RSM_LOCAL = RSM_SOURCE };

/* What this PE's kernels and host calls have sent through the network back end since init. */
struct rsm_traffic {
  uint64_t commands;     /* RO's commands, or GDA's work-queue entries */
  uint64_t bytes;        /* put and got */
  uint64_t reservations; /* that kernels made in a queue */
  uint64_t doorbells;    /* or for RO, messages */
};
