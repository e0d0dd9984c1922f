/* A ring of commands for the proxy, in pinned host memory. Kernels have one, the host another. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/world/network_abi.h>

enum { RSM_RO_SLOT_BYTES = 64, RSM_RO_INLINE_BYTES = 16 };

enum rsm_ro_kind { RSM_RO_PUT = 1, RSM_RO_GET, RSM_RO_ATOMIC, RSM_RO_FETCHING_ATOMIC };

/* A command whose answer comes into the ring goes through all four; its poster then releases it. */
enum rsm_ro_state { RSM_RO_EMPTY, RSM_RO_POSTED, RSM_RO_ANSWERED, RSM_RO_RELEASED };

/* One slot. Then come its strides, if it has any, and its data, unless that fits inline. */
struct __attribute__((aligned(RSM_RO_SLOT_BYTES))) rsm_ro_command {
  uint32_t state; /* The proxy clears this word in every slot that it frees. */
  uint32_t slots;
  int32_t pe;
  uint8_t kind, op;
  bool strided;
  uint64_t remote;
  uint64_t local; /* a far address, or 0 if the data passes through the ring */
  uint64_t bytes;
  uint64_t first;          /* of the layout's bytes, or the buffer's */
  uint64_t inline_data[2]; /* or an atomic's operand and comparand, and then its result */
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

/* The proxy's progress. Positions count slots, and wrap. */
struct __attribute__((aligned(16))) rsm_ro_progress {
  uint64_t completed; /* Every earlier command has had its effect. */
  uint64_t freed;     /* Every earlier slot may be used again. */
};

/* Just short of the wrap, so that a fault there shows in any job. */
#define RSM_RO_FIRST_POSITION (0 - (uint64_t)1000)

RSM_SHARED bool rsm_ro_reached(uint64_t position, uint64_t goal) {
  return (int64_t)(position - goal) >= 0;
}

/* A command takes at most this share of the ring. The ring has as much spare room after its end, so
 * that a command never wraps. A thread's is smaller, since a whole wave's must fit at once. */
enum { RSM_RO_GROUP_SHARE = 8, RSM_RO_THREAD_SHARE = 128 };

/* The posters' side. The kernels' lies in device memory, where their atomics are quick. */
struct rsm_ro_ring {
  struct rsm_ro_command *slots;
  struct rsm_ro_progress *progress;
  uint64_t capacity; /* a power of two */
  uint64_t reserved;
  struct rsm_ro_progress seen; /* as last copied from the host */
  uint32_t looking;            /* whether a thread is polling the host for all */
  uint64_t reservations;
};

RSM_SHARED struct rsm_ro_command *rsm_ro_slot(const struct rsm_ro_ring *ring, uint64_t position) {
  return &ring->slots[position & (ring->capacity - 1)];
}

/* The most data that one command may pass through the ring. */
RSM_SHARED size_t rsm_ro_piece_bytes(const struct rsm_ro_ring *ring, unsigned share) {
  return (ring->capacity / share - rsm_ro_slots(true, 0)) * RSM_RO_SLOT_BYTES;
}
