/* The ring through which RO's producers pass commands to the proxy, its one consumer. It lies in
 * pinned host memory. Kernels share one ring (ro.hpp), and host threads share another (host.c).
 *
 *          freed          completed         issued                 reserved
 *    free    | had its effect |  in flight    | posted, or being filled |   free
 *   ---------+----------------+---------------+-------------------------+---------> position
 *
 *   A command takes 64-byte slots:  | rsm_ro_command | shape, if strided | data, if not inline |
 *
 *   1. reserve   A producer adds to `reserved`, and waits until its slots are free.
 *   2. post      It fills the slots, and then sets the command's state to POSTED.
 *   3. issue     The proxy sends commands to their peers in order. It stops at an EMPTY slot.
 *   4. answer    If a result comes into the ring, the proxy sets ANSWERED. The producer reads the
 *                result, and sets RELEASED.
 *   5. complete  Once the peer has acknowledged a command, the proxy advances `completed`.
 *   6. free      Unless the command is still ANSWERED, the proxy sets its slots to EMPTY, and
 *                advances `freed`.
 *
 * tests/models/ro_ring.pml is a model of the protocol. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/world/network_abi.h>

enum { RSM_RO_SLOT_BYTES = 64, RSM_RO_INLINE_BYTES = 16 };

enum rsm_ro_kind { RSM_RO_PUT = 1, RSM_RO_GET, RSM_RO_ATOMIC, RSM_RO_FETCHING_ATOMIC };

enum rsm_ro_state { RSM_RO_EMPTY, RSM_RO_POSTED, RSM_RO_ANSWERED, RSM_RO_RELEASED };

/* A command's first slot. */
struct __attribute__((aligned(RSM_RO_SLOT_BYTES))) rsm_ro_command {
  uint32_t state; /* The proxy clears this word in every slot that it frees. */
  uint32_t slots; /* of the whole command */
  int32_t pe;
  uint8_t kind, op;
  bool strided;
  /* In a kernel's non-blocking put: how many slots, up to and with this one, are known to follow
   * the last fence. Otherwise 0. */
  uint8_t unfenced;
  uint64_t remote; /* an unmapped address */
  uint64_t local;  /* an unmapped address, or 0 if the data passes through the ring */
  uint64_t bytes;
  uint64_t first; /* where this piece starts among the transfer's bytes */
  /* Short data; or an atomic's two operands, and then its result. A kernel's put of longer data has
   * the ring's `fenced` here. */
  uint64_t inline_data[2];
};

enum { RSM_RO_SHAPE_SLOTS = 2 };

RSM_SHARED struct rsm_shape *rsm_ro_shape(struct rsm_ro_command *command) {
  return (struct rsm_shape *)(command + 1);
}

/* The slots of a command that passes `staged_bytes` through the ring. */
RSM_SHARED uint32_t rsm_ro_slots(bool strided, size_t staged_bytes) {
  const size_t data = staged_bytes <= RSM_RO_INLINE_BYTES ? 0 : staged_bytes;
  return 1 + (strided ? RSM_RO_SHAPE_SLOTS : 0) +
         (uint32_t)((data + RSM_RO_SLOT_BYTES - 1) / RSM_RO_SLOT_BYTES);
}

RSM_SHARED char *rsm_ro_data(struct rsm_ro_command *command, bool strided, size_t staged_bytes) {
  return staged_bytes <= RSM_RO_INLINE_BYTES ? (char *)command->inline_data
                                             : (char *)(command + rsm_ro_slots(strided, 0));
}

/* What the proxy publishes to producers. A position counts slots, and wraps at 2^64. */
struct __attribute__((aligned(16))) rsm_ro_progress {
  uint64_t completed; /* Every earlier command has had its effect. */
  uint64_t freed;     /* Every earlier slot may be used again. */
};

/* Positions start just short of the wrap, so that every job tests it. */
#define RSM_RO_FIRST_POSITION (0 - (uint64_t)1000)

RSM_SHARED bool rsm_ro_reached(uint64_t position, uint64_t goal) {
  return (int64_t)(position - goal) >= 0;
}

/* A group's command takes at most 1/8 of the ring. That much spare room follows the ring's end, so
 * that a command never wraps. A single thread's takes at most 1/128, because the commands of a
 * whole wave must fit at once. */
enum { RSM_RO_GROUP_DIVISOR = 8, RSM_RO_THREAD_DIVISOR = 128 };

/* The producers' state. For kernels it lies in device memory, where their atomics are fast. */
struct rsm_ro_ring {
  struct rsm_ro_command *slots;
  struct rsm_ro_progress *progress;
  uint64_t capacity; /* a power of two */
  uint64_t reserved;
  struct rsm_ro_progress seen; /* as last copied from the host */
  uint32_t polling;            /* whether some thread is polling the host on behalf of all */
  uint64_t fenced;             /* what `reserved` was at the last fence */
  uint64_t reservations;       /* for statistics */
};

RSM_SHARED struct rsm_ro_command *rsm_ro_slot(const struct rsm_ro_ring *ring, uint64_t position) {
  return &ring->slots[position & (ring->capacity - 1)];
}

/* The most data that one command may pass through the ring. */
RSM_SHARED size_t rsm_ro_piece_bytes(const struct rsm_ro_ring *ring, unsigned share) {
  return (ring->capacity / share - rsm_ro_slots(true, 0)) * RSM_RO_SLOT_BYTES;
}
