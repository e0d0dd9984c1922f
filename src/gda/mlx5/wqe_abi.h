/* The mlx5 NIC's work-queue entries and completions. Kernels write them, and so does the host for
 * its atomics. The NIC's fields are big-endian; every supported machine is little-endian. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/base/types_abi.h>

/* An rsm_atomic is an operation too. */
enum rsm_gda_operation {
  RSM_GDA_READ = RSM_ATOMIC_XOR + 1,
  RSM_GDA_WRITE,
  RSM_GDA_WRITE_INLINE, /* the entry carries the bytes at `local`, which needs no key */
  RSM_GDA_WRITE_VALUE,  /* the entry carries the low bytes of `value` */
};

/* What one entry does. An atomic has 4 or 8 bytes, and leaves the old value at `local`. */
struct rsm_gda_request {
  int operation;
  uint32_t bytes; /* never 0, which the NIC reads as 2 GiB */
  uint64_t remote, local;
  uint32_t remote_key, local_key;
  uint64_t value, expected;
};

enum {
  RSM_GDA_BLOCK_BYTES = 64,
  RSM_GDA_INLINE_BYTES = 28, /* what fits in one block */

  RSM_GDA_SIGNALLED = 0x08, /* the entry yields a completion */
  RSM_GDA_FENCED = 0x80,    /* the entry waits for earlier reads and atomics */
};

enum rsm_gda_opcode {
  RSM_GDA_OPCODE_WRITE = 0x08,
  RSM_GDA_OPCODE_READ = 0x10,
  RSM_GDA_OPCODE_SWAP = 0x11,
  RSM_GDA_OPCODE_ADD = 0x12,
  RSM_GDA_OPCODE_MASKED_SWAP = 0x14,
  RSM_GDA_OPCODE_MASKED_ADD = 0x15,
};

struct __attribute__((aligned(16))) rsm_gda_segment {
  uint64_t first, second;
};

/* A send queue: a power of two of blocks, each of four segments. */
struct rsm_gda_ring {
  struct rsm_gda_segment *registrations;
  uint32_t blocks;
  uint32_t queue_number;
};

/* nvcc has no builtin for these in kernels. */
RSM_SHARED uint32_t rsm_gda_flip32(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

RSM_SHARED uint64_t rsm_gda_flip64(uint64_t word) {
  return (uint64_t)rsm_gda_flip32((uint32_t)word) << 32 | rsm_gda_flip32((uint32_t)(word >> 32));
}

RSM_SHARED struct rsm_gda_segment rsm_gda_fields(uint64_t first, uint64_t second) {
  const struct rsm_gda_segment segment = {rsm_gda_flip64(first), rsm_gda_flip64(second)};
  return segment;
}

RSM_SHARED uint64_t rsm_gda_halves(uint64_t high, uint64_t low) {
  return high << 32 | (uint32_t)low;
}

/* Plain verbs have only the 64-bit add and compare-swap. The rest are mlx5's masked atomics. */
RSM_SHARED bool rsm_gda_is_masked(int atomic, size_t bytes) {
  return bytes == 4 || (atomic != RSM_ATOMIC_FETCH && atomic != RSM_ATOMIC_ADD &&
                        atomic != RSM_ATOMIC_COMPARE_SWAP);
}

RSM_SHARED bool rsm_gda_is_addition(int atomic) {
  return atomic == RSM_ATOMIC_FETCH || atomic == RSM_ATOMIC_ADD || atomic == RSM_ATOMIC_XOR;
}

/* Only a masked swap of 64 bits needs a second block. */
RSM_SHARED bool rsm_gda_takes_two_blocks(int operation, size_t bytes) {
  return operation < RSM_GDA_READ && bytes == 8 && rsm_gda_is_masked(operation, bytes) &&
         !rsm_gda_is_addition(operation);
}

/* An atomic's old value, from the word that the NIC left it in. */
RSM_SHARED uint64_t rsm_gda_result(uint64_t landed, size_t bytes) {
  return bytes == 4 ? rsm_gda_flip32((uint32_t)landed) : landed;
}

/* Four bytes of the inline data from `first` on, with zeros past its end. */
RSM_SHARED uint32_t rsm_gda_payload(const struct rsm_gda_request *request, uint32_t first) {
  typedef uint32_t __attribute__((may_alias)) any_word;
  if (first >= request->bytes)
    return 0;
  const uint32_t left = request->bytes - first;
  if (request->operation == RSM_GDA_WRITE_VALUE)
    return (uint32_t)(request->value >> first * 8) & (left < 4 ? (1U << left * 8) - 1 : UINT32_MAX);
  const unsigned char *from = (const unsigned char *)(uintptr_t)request->local + first;
  if (left >= 4 && request->local % 4 == 0)
    return *(const any_word *)from;
  return from[0] | (left > 1 ? from[1] << 8 : 0) | (left > 2 ? from[2] << 16 : 0) |
         (left > 3 ? (uint32_t)from[3] << 24 : 0);
}

/* A segment of four words: `head`, and the inline data from `first` on. */
RSM_SHARED struct rsm_gda_segment rsm_gda_inline_segment(const struct rsm_gda_request *request,
                                                         uint32_t head, uint32_t first) {
  const struct rsm_gda_segment segment = {
      rsm_gda_halves(rsm_gda_payload(request, first), head),
      rsm_gda_halves(rsm_gda_payload(request, first + 8), rsm_gda_payload(request, first + 4))};
  return segment;
}

RSM_SHARED uint32_t rsm_gda_write_operands(struct rsm_gda_segment *operands,
                                           const struct rsm_gda_request *request) {
  const int atomic = request->operation;
  const bool narrow = request->bytes == 4;
  const bool masked = rsm_gda_is_masked(atomic, request->bytes);
  const uint32_t width = !masked ? 0 : narrow ? 0x08U << 24 : 0x09U << 24;
  const uint64_t value = atomic == RSM_ATOMIC_FETCH ? 0 : request->value;
  if (rsm_gda_is_addition(atomic)) {
    /* No carry leaves a boundary bit, so with all of them set an add is an xor. */
    const uint64_t boundaries = atomic == RSM_ATOMIC_XOR ? UINT64_MAX : 0;
    operands[0] = narrow ? rsm_gda_fields(rsm_gda_halves(value, boundaries), 0)
                         : rsm_gda_fields(value, boundaries);
    return width | (masked ? RSM_GDA_OPCODE_MASKED_ADD : RSM_GDA_OPCODE_ADD);
  }
  const uint64_t compared = atomic == RSM_ATOMIC_COMPARE_SWAP ? UINT64_MAX : 0;
  const uint64_t replaced = atomic == RSM_ATOMIC_AND  ? ~value
                            : atomic == RSM_ATOMIC_OR ? value
                                                      : UINT64_MAX;
  const uint64_t expected = request->expected & compared;
  operands[0] =
      narrow ? rsm_gda_fields(rsm_gda_halves(value, expected), rsm_gda_halves(replaced, compared))
             : rsm_gda_fields(value, expected);
  if (masked && !narrow)
    operands[1] = rsm_gda_fields(replaced, compared);
  return width | (masked ? RSM_GDA_OPCODE_MASKED_SWAP : RSM_GDA_OPCODE_SWAP);
}

/* Writes the entry that starts at the queue's `block`th block, counted from its creation. Gives the
 * word that rings the doorbell for it. */
RSM_SHARED uint64_t rsm_gda_write_entry(struct rsm_gda_ring ring, uint32_t block, uint32_t flags,
                                        const struct rsm_gda_request *request) {
  struct rsm_gda_segment *entry = ring.registrations + (block & (ring.blocks - 1)) * 4;
  uint32_t opcode = request->operation == RSM_GDA_READ ? RSM_GDA_OPCODE_READ : RSM_GDA_OPCODE_WRITE;
  uint32_t last = 2;
  entry[1] = rsm_gda_fields(request->remote, rsm_gda_halves(request->remote_key, 0));
  if (request->operation >= RSM_GDA_WRITE_INLINE) {
    entry[2] = rsm_gda_inline_segment(request, rsm_gda_flip32(0x80000000U | request->bytes), 0);
    if (request->bytes > 12)
      entry[last = 3] = rsm_gda_inline_segment(request, rsm_gda_payload(request, 12), 16);
  } else {
    if (request->operation < RSM_GDA_READ) {
      opcode = rsm_gda_write_operands(entry + 2, request);
      last = rsm_gda_takes_two_blocks(request->operation, request->bytes) ? 4 : 3;
    }
    /* A second block may lie at the ring's start. */
    ring.registrations[(block * 4 + last) & (ring.blocks * 4 - 1)] =
        rsm_gda_fields(rsm_gda_halves(request->bytes, request->local_key), request->local);
  }
  const struct rsm_gda_segment control = rsm_gda_fields(
      rsm_gda_halves(opcode | (block & 0xffff) << 8, ring.queue_number << 8 | (last + 1)),
      rsm_gda_halves(flags, 0));
  entry[0] = control;
  return control.first;
}

/* What the NIC writes when it has finished a signalled entry, or has failed any. */
struct rsm_gda_completion {
  uint8_t unused[54];
  uint8_t vendor_syndrome, syndrome;
  uint32_t queue_number;
  uint32_t status; /* written last: the entry's first block, the type, and the lap's parity */
};

enum rsm_gda_outcome { RSM_GDA_PENDING, RSM_GDA_SUCCEEDED, RSM_GDA_FAILED };

/* Reads the status of a queue's `index`th completion, in a ring of `slots`. */
RSM_SHARED int rsm_gda_outcome(uint32_t status, uint32_t index, uint32_t slots) {
  const uint32_t type = status >> 28;
  if (type == 15 || (status >> 24 & 1) != ((index & slots) != 0))
    return RSM_GDA_PENDING;
  return type == 0 ? RSM_GDA_SUCCEEDED : RSM_GDA_FAILED;
}

/* The low 16 bits of the block at which the completed entry starts. */
RSM_SHARED uint32_t rsm_gda_completed_block(uint32_t status) {
  return rsm_gda_flip32(status) >> 16;
}
