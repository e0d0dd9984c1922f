/* How a request becomes an mlx5 work queue entry (WQE). rsm_mlx5_write_wqe writes every WQE of
 * kernels, and those of the host's atomics.
 *
 * A WQE is made of 16-byte segments, and starts on a 64-byte send queue block (a WQEBB):
 *
 *                  |<--------------------- one WQEBB -------------------->|
 *   write, read    | control | remote address | data        |             |
 *   inline write   | control | remote address | length, then the payload  |
 *   atomic         | control | remote address | operands    | data        |
 *   64-bit masked  | control | remote address | operands    | masks       | data
 *   compare-swap
 *
 *   control          opmod, WQEBB index, opcode | QP number, segment count | flags | 0
 *   remote address   address | rkey | 0
 *   data             byte count | lkey | local address
 *
 * The NIC's fields are big-endian, and every supported machine is little-endian. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/base/types_abi.h>

/* These continue enum rsm_atomic, so an operation below RSM_GDA_READ is an atomic. */
enum rsm_gda_operation {
  RSM_GDA_READ = RSM_ATOMIC_XOR + 1,
  RSM_GDA_WRITE,
  RSM_GDA_WRITE_INLINE, /* the WQE carries the bytes at `local`, which needs no lkey */
  RSM_GDA_WRITE_VALUE,  /* the WQE carries the low bytes of `value` */
};

/* What one WQE does. An atomic has 4 or 8 bytes, and leaves the old value at `local`. */
struct rsm_gda_request {
  int operation;
  uint32_t bytes; /* not 0 in a data segment, where the NIC reads that as 2 GiB */
  uint64_t remote, local;
  uint32_t rkey, lkey;
  uint64_t value, expected;
};

enum {
  RSM_MLX5_WQEBB_BYTES = 64,
  RSM_MLX5_INLINE_BYTES = 28, /* the inline payload that fits one WQEBB */

  /* The flags of the control segment. */
  RSM_MLX5_SIGNALLED = 0x08, /* the WQE yields a CQE */
  RSM_MLX5_FENCED = 0x80,    /* the WQE waits for earlier reads and atomics */
};

/* CS is compare-swap, and FA is fetch-add. */
enum rsm_mlx5_opcode {
  RSM_MLX5_RDMA_WRITE = 0x08,
  RSM_MLX5_RDMA_READ = 0x10,
  RSM_MLX5_ATOMIC_CS = 0x11,
  RSM_MLX5_ATOMIC_FA = 0x12,
  RSM_MLX5_ATOMIC_MASKED_CS = 0x14,
  RSM_MLX5_ATOMIC_MASKED_FA = 0x15,
};

struct __attribute__((aligned(16))) rsm_mlx5_segment {
  uint64_t first, second;
};

/* A send queue: a ring of WQEBBs, each of four segments. */
struct rsm_mlx5_sq {
  struct rsm_mlx5_segment *segments;
  uint32_t wqebbs; /* a power of two */
  uint32_t qp_number;
};

/* These convert to or from big-endian. nvcc has no builtin for that in kernels. */
RSM_SHARED uint32_t rsm_mlx5_be32(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

RSM_SHARED uint64_t rsm_mlx5_be64(uint64_t word) {
  return (uint64_t)rsm_mlx5_be32((uint32_t)word) << 32 | rsm_mlx5_be32((uint32_t)(word >> 32));
}

RSM_SHARED struct rsm_mlx5_segment rsm_mlx5_be_segment(uint64_t first, uint64_t second) {
  const struct rsm_mlx5_segment segment = {rsm_mlx5_be64(first), rsm_mlx5_be64(second)};
  return segment;
}

RSM_SHARED uint64_t rsm_mlx5_pair(uint64_t high, uint64_t low) {
  return high << 32 | (uint32_t)low;
}

/* Plain verbs have only 64-bit fetch-add and compare-swap. The rest need mlx5's masked atomics. */
RSM_SHARED bool rsm_mlx5_is_masked(int atomic, size_t bytes) {
  return bytes == 4 || (atomic != RSM_ATOMIC_FETCH && atomic != RSM_ATOMIC_ADD &&
                        atomic != RSM_ATOMIC_COMPARE_SWAP);
}

/* The other atomics are forms of compare-swap. */
RSM_SHARED bool rsm_mlx5_is_fetch_add(int atomic) {
  return atomic == RSM_ATOMIC_FETCH || atomic == RSM_ATOMIC_ADD || atomic == RSM_ATOMIC_XOR;
}

/* Only a masked compare-swap of 64 bits needs a second WQEBB. */
RSM_SHARED bool rsm_mlx5_takes_two_wqebbs(int operation, size_t bytes) {
  return operation < RSM_GDA_READ && bytes == 8 && rsm_mlx5_is_masked(operation, bytes) &&
         !rsm_mlx5_is_fetch_add(operation);
}

/* An atomic's old value, from the word that the NIC wrote. Only a 4-byte result is big-endian. */
RSM_SHARED uint64_t rsm_mlx5_atomic_result(uint64_t word, size_t bytes) {
  return bytes == 4 ? rsm_mlx5_be32((uint32_t)word) : word;
}

/* Four bytes of the inline payload from byte `first` on, with zeros past its end. */
RSM_SHARED uint32_t rsm_mlx5_inline_word(const struct rsm_gda_request *request, uint32_t first) {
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

/* A segment of four words: `head`, and the inline payload from byte `first` on. */
RSM_SHARED struct rsm_mlx5_segment rsm_mlx5_inline_segment(const struct rsm_gda_request *request,
                                                           uint32_t head, uint32_t first) {
  const struct rsm_mlx5_segment segment = {
      rsm_mlx5_pair(rsm_mlx5_inline_word(request, first), head),
      rsm_mlx5_pair(rsm_mlx5_inline_word(request, first + 8),
                    rsm_mlx5_inline_word(request, first + 4))};
  return segment;
}

/* Writes an atomic's operands and masks. Gives its opcode, with the opmod in the top byte. */
RSM_SHARED uint32_t rsm_mlx5_write_atomic_segments(struct rsm_mlx5_segment *operands,
                                                   const struct rsm_gda_request *request) {
  const int atomic = request->operation;
  const bool narrow = request->bytes == 4;
  const bool masked = rsm_mlx5_is_masked(atomic, request->bytes);
  const uint32_t opmod = !masked ? 0 : narrow ? 0x08U << 24 : 0x09U << 24;
  const uint64_t value = atomic == RSM_ATOMIC_FETCH ? 0 : request->value;
  if (rsm_mlx5_is_fetch_add(atomic)) {
    /* The NIC drops the carry out of a boundary bit, so with all bits set an add is an xor. */
    const uint64_t boundaries = atomic == RSM_ATOMIC_XOR ? UINT64_MAX : 0;
    operands[0] = narrow ? rsm_mlx5_be_segment(rsm_mlx5_pair(value, boundaries), 0)
                         : rsm_mlx5_be_segment(value, boundaries);
    return opmod | (masked ? RSM_MLX5_ATOMIC_MASKED_FA : RSM_MLX5_ATOMIC_FA);
  }
  const uint64_t compare_mask = atomic == RSM_ATOMIC_COMPARE_SWAP ? UINT64_MAX : 0;
  const uint64_t swap_mask = atomic == RSM_ATOMIC_AND  ? ~value
                             : atomic == RSM_ATOMIC_OR ? value
                                                       : UINT64_MAX;
  const uint64_t expected = request->expected & compare_mask;
  operands[0] = narrow ? rsm_mlx5_be_segment(rsm_mlx5_pair(value, expected),
                                             rsm_mlx5_pair(swap_mask, compare_mask))
                       : rsm_mlx5_be_segment(value, expected);
  if (masked && !narrow)
    operands[1] = rsm_mlx5_be_segment(swap_mask, compare_mask);
  return opmod | (masked ? RSM_MLX5_ATOMIC_MASKED_CS : RSM_MLX5_ATOMIC_CS);
}

/* The first 8 bytes of the WQE that starts at a producer index. They end with its segments' count.
 */
RSM_SHARED const uint64_t *rsm_mlx5_doorbell_word(struct rsm_mlx5_sq sq, uint32_t wqebb) {
  return &sq.segments[(wqebb & (sq.wqebbs - 1)) * 4].first;
}

RSM_SHARED uint32_t rsm_mlx5_wqebbs_of(uint64_t doorbell_word) {
  return ((uint32_t)(doorbell_word >> 56) + 3) / 4;
}

/* Writes a WQE at the producer index `wqebb`, which counts WQEBBs since the QP's creation. Gives
 * the WQE's first 8 bytes, which are what rings the doorbell for it. */
RSM_SHARED uint64_t rsm_mlx5_write_wqe(struct rsm_mlx5_sq sq, uint32_t wqebb, uint32_t flags,
                                       const struct rsm_gda_request *request) {
  struct rsm_mlx5_segment *wqe = sq.segments + (wqebb & (sq.wqebbs - 1)) * 4;
  uint32_t opcode = request->operation == RSM_GDA_READ ? RSM_MLX5_RDMA_READ : RSM_MLX5_RDMA_WRITE;
  uint32_t last = 2; /* the index of the last segment */
  wqe[1] = rsm_mlx5_be_segment(request->remote, rsm_mlx5_pair(request->rkey, 0));
  if (request->operation >= RSM_GDA_WRITE_INLINE) {
    wqe[2] = rsm_mlx5_inline_segment(request, rsm_mlx5_be32(0x80000000U | request->bytes), 0);
    if (request->bytes > 12)
      wqe[last = 3] = rsm_mlx5_inline_segment(request, rsm_mlx5_inline_word(request, 12), 16);
  } else {
    if (request->operation < RSM_GDA_READ) {
      opcode = rsm_mlx5_write_atomic_segments(wqe + 2, request);
      last = rsm_mlx5_takes_two_wqebbs(request->operation, request->bytes) ? 4 : 3;
    }
    /* A second WQEBB may wrap to the start of the ring. */
    sq.segments[(wqebb * 4 + last) & (sq.wqebbs * 4 - 1)] =
        rsm_mlx5_be_segment(rsm_mlx5_pair(request->bytes, request->lkey), request->local);
  }
  const struct rsm_mlx5_segment control = rsm_mlx5_be_segment(
      rsm_mlx5_pair(opcode | (wqebb & 0xffff) << 8, sq.qp_number << 8 | (last + 1)),
      rsm_mlx5_pair(flags, 0));
  wqe[0] = control;
  return control.first;
}
