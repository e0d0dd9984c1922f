/* The unmapped address, by which a PE names a peer's memory that is not in its own address space.
 * It has the same value on every PE:
 *
 *    63  62         48 47                               0
 *   +---+-------------+----------------------------------+
 *   | 1 |   region    |   offset within the region       |
 *   +---+-------------+----------------------------------+
 *
 * Each region has a table of its copies on all PEs. The entry of a mapped peer is a pointer, and
 * that of any other is the unmapped address of offset 0. Adding an offset works on both. No pointer
 * has bit 63 set, so a test of the sign chooses between IPC and the network. */
#pragma once

#include <rocshmem/detail/tile/shape_abi.h>

/* In the order of ROCSHMEM_BACKEND's values, which is best first. */
enum rsm_backend { RSM_BACKEND_AUTO, RSM_BACKEND_IPC, RSM_BACKEND_GDA, RSM_BACKEND_RO };

/* The regions: the teams' areas, the heap, the host's control area, and the registrations. The
 * registration in slot s is region RSM_FIRST_REGISTERED_REGION + s. */
enum { RSM_AREAS_REGION, RSM_HEAP_REGION, RSM_CONTROL_REGION, RSM_FIRST_REGISTERED_REGION };

RSM_SHARED uint64_t rsm_unmapped_address(size_t region, uint64_t offset) {
  return (uint64_t)1 << 63 | (uint64_t)region << 48 | offset;
}

RSM_SHARED bool rsm_is_unmapped(const void *address) { return (intptr_t)address < 0; }

RSM_SHARED size_t rsm_unmapped_region(uint64_t address) { return address >> 48 & 0x7fff; }

RSM_SHARED uint64_t rsm_unmapped_offset(uint64_t address) { return address << 16 >> 16; }

/* A kernel's network operation names a queue, and stays in order with the others of that queue to
 * the same peer. A quiet of the default queue completes all queues. The contexts that kernels
 * create take the next numbers in turn, and the collectives' channels the rest. A transport may
 * merge queues. */
enum { RSM_DEFAULT_QUEUE, RSM_CONTEXT_QUEUES = 7, RSM_FIRST_CHANNEL_QUEUE = 8, RSM_QUEUES = 16 };

RSM_SHARED uint8_t rsm_channel_queue(unsigned channel) {
  return (uint8_t)(RSM_FIRST_CHANNEL_QUEUE + channel % (RSM_QUEUES - RSM_FIRST_CHANNEL_QUEUE));
}

/* Inside a network transport, a shape's dest is always the remote side, even in a get. */
enum { RSM_REMOTE = RSM_DEST, RSM_LOCAL = RSM_SOURCE };

/* What this PE's kernels and host calls have sent through the network transport since init. */
struct rsm_traffic {
  uint64_t commands;     /* RO's commands, or GDA's WQEs */
  uint64_t bytes;        /* of puts and gets */
  uint64_t reservations; /* how often kernels have reserved room in a queue */
  uint64_t doorbells;    /* GDA's doorbells, or RO's messages */
};
