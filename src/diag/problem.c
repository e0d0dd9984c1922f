/* The message for each kind of problem, and the text of a collective call's signature. */
#include "diag/problem.h"

#include <inttypes.h>
#include <rocshmem/detail/common/float16_abi.h>
#include <string.h>

#include "diag/inspection.h"

const char *rsm_operation_name(int operation) {
#define NAME(enumerator, name, arguments) name,
  static const char *const names[] = {RSM_OPERATIONS(NAME)};
  return names[operation];
}

static struct rsm_text elements_text(struct rsm_collective_descriptor descriptor) {
  static const char *const reals[] = {"halves",          "bfloat16s",    "floats",
                                      "doubles",         "long doubles", "complex floats",
                                      "complex doubles", "E4M3 floats",  "E5M2 floats"};
  int type = RSM_REDUCTION_TYPE(descriptor.reduction);
  int op = RSM_REDUCTION_OP(descriptor.reduction);
  /* Only min and max depend on the sign. Other reductions do not record it in their descriptor. */
  const char *sign = !RSM_IS_MIN_OR_MAX(op) ? "" : type % 2 ? "unsigned " : "signed ";
  if (rsm_reduces(descriptor.operation) && type >= RSM_F16)
    return rsm_format("%s", reals[type - RSM_F16]);
  if (rsm_reduces(descriptor.operation))
    return rsm_format("%s%d-bit integers", sign, (int)rsm_type_bytes(type) * 8);
  if (type >= RSM_F16)
    return rsm_format("bytes of %s", reals[type - RSM_F16]);
  if (type != RSM_U8)
    return rsm_format("bytes of %s %d-bit integers", type % 2 ? "unsigned" : "signed",
                      (int)rsm_type_bytes(type) * 8);
  if (descriptor.element_bytes != 1)
    return rsm_format("%d-byte elements", descriptor.element_bytes);
  return rsm_format("bytes");
}

static struct rsm_text operator_text(struct rsm_collective_descriptor descriptor) {
  static const char *const ops[RSM_VARIANT] = {
      [ROCSHMEM_SUM] = "sum",   [ROCSHMEM_MAX] = "max", [ROCSHMEM_MIN] = "min",
      [ROCSHMEM_PROD] = "prod", [ROCSHMEM_AND] = "and", [ROCSHMEM_OR] = "or",
      [ROCSHMEM_XOR] = "xor"};
  if (!rsm_reduces(descriptor.operation))
    return (struct rsm_text){""};
  if (RSM_REDUCTION_OP(descriptor.reduction) != RSM_VARIANT)
    return rsm_format(" (%s)", ops[RSM_REDUCTION_OP(descriptor.reduction)]);
  const int variant = descriptor.root >> RSM_VARIANT_SHIFT;
  const int op = variant % RSM_WITH_BIAS;
  return rsm_format(" (%s%s)",
                    op < RSM_AVERAGE    ? ops[op]
                    : op == RSM_AVERAGE ? "average"
                                        : "scaled sum",
                    variant >= RSM_WITH_BIAS ? " with a bias" : "");
}

struct rsm_text rsm_signature_text(struct rsm_collective_descriptor descriptor, int64_t count) {
  static const char *const forms[] = {"", "wave's ", "thread's ", "tile "};
  if (descriptor.operation == RSM_OP_BARRIER)
    return rsm_format("barrier");
  struct rsm_text result =
      rsm_format("%s%s%s of ", forms[descriptor.form], rsm_operation_name(descriptor.operation),
                 operator_text(descriptor).text);
  if (RSM_REDUCTION_OP(descriptor.reduction) == RSM_VARIANT)
    descriptor.root %= 1 << RSM_VARIANT_SHIFT;
  if (descriptor.operation != RSM_OP_ALLTOALLV)
    rsm_append(&result, "%lld ", (long long)count);
  rsm_append(&result, "%s", elements_text(descriptor).text);
  if (descriptor.operation == RSM_OP_BROADCAST || descriptor.operation == RSM_OP_REDUCE ||
      descriptor.operation == RSM_OP_GATHER || descriptor.operation == RSM_OP_SCATTER)
    rsm_append(&result, " with root %d", descriptor.root);
  else if (descriptor.root != 0)
    rsm_append(&result, " with RMSNorm over rows of %d", descriptor.root * RSM_ROW_UNIT_BYTES / 2);
  return result;
}

static struct rsm_text address_text(const struct rsm_world *world, int64_t address) {
  uintptr_t offset = (uintptr_t)address - world->heap.base;
  if (offset < world->heap.bytes)
    return rsm_format("0x%" PRIx64 " (heap offset %" PRIuPTR ")", (uint64_t)address, offset);
  return rsm_format("0x%" PRIx64, (uint64_t)address);
}

static double real_value(int type, uint64_t bits) {
  double value;
  switch (type) {
  case RSM_F16: return rsm_half_to_float((uint16_t)bits);
  case RSM_BF16: return rsm_bfloat16_to_float((uint16_t)bits);
  case RSM_F32: return rsm_float_from_bits((uint32_t)bits);
  default: memcpy(&value, &bits, sizeof value); return value;
  }
}

static struct rsm_text value_text(int type, int64_t bits) {
  uint64_t sign = (uint64_t)1 << (rsm_type_bytes(type) * 8 - 1);
  if (type >= RSM_F16)
    return rsm_format("%.*g", type == RSM_F64 ? 17 : 9, real_value(type, (uint64_t)bits));
  if (type % 2 == 0)
    return rsm_format("%" PRId64, (int64_t)(((uint64_t)bits ^ sign) - sign));
  return rsm_format("%" PRIu64, (uint64_t)bits);
}

static struct rsm_text outside_heap(const struct rsm_world *world, struct rsm_problem problem,
                                    const char *advice) {
  return rsm_format(
      "the %lld bytes at %s are not all in the symmetric heap, which is %zu bytes at 0x%" PRIxPTR
      ". Check the length, and use memory from rocshmem_malloc%s.",
      (long long)problem.range.bytes, address_text(world, problem.range.address).text,
      world->heap.bytes, world->heap.base, advice);
}

static struct rsm_text outside_allocation(const struct rsm_world *world,
                                          struct rsm_problem problem) {
  long long bytes = problem.range.bytes;
  long long nearest_bytes = problem.range.nearest_bytes;
  long long gap = problem.range.address - (problem.range.nearest_address + nearest_bytes);
  if (problem.range.nearest_address == 0 || gap >= RSM_GUARD_BYTES)
    return rsm_format("the %lld bytes at %s start in no live allocation. Look for a use after "
                      "rocshmem_free, or an offset out of bounds.",
                      bytes, address_text(world, problem.range.address).text);
  return rsm_format(
      "the %lld bytes at %s overrun the allocation of %lld bytes at %s by %lld. Check the "
      "offset and the count.",
      bytes, address_text(world, problem.range.address).text, nearest_bytes,
      address_text(world, problem.range.nearest_address).text, gap + bytes);
}

static struct rsm_collective_descriptor descriptor_in(int64_t word) {
  struct rsm_collective_descriptor descriptor;
  memcpy(&descriptor, &word, sizeof descriptor);
  return descriptor;
}

/* `bytes` may have other fields above RSM_SIGNATURE_BITS. */
static struct rsm_text signature(struct rsm_collective_descriptor descriptor, int64_t bytes) {
  return rsm_signature_text(descriptor, (int64_t)((uint64_t)bytes & RSM_SIGNATURE_BITS) /
                                            descriptor.element_bytes);
}

static struct rsm_text disagreement(struct rsm_problem problem) {
  const struct rsm_collective_descriptor own = descriptor_in(problem.signatures.own_descriptor);
  const struct rsm_collective_descriptor theirs =
      descriptor_in(problem.signatures.their_descriptor);
  const int pe = (int)(problem.signatures.their_pe_and_bytes >> 48);
  if (own.operation == RSM_OP_REFUSED)
    return rsm_format("this PE refused its arguments, but PE %d called %s, which cannot finish "
                      "without it. The message before this one says what was wrong.",
                      pe, signature(theirs, problem.signatures.their_pe_and_bytes).text);
  if (theirs.operation == RSM_OP_REFUSED)
    return rsm_format("PE %d refused its arguments, so this PE's %s cannot finish. That PE's "
                      "message says what was wrong.",
                      pe, signature(own, problem.signatures.own_bytes).text);
  return rsm_format(RSM_DISAGREEMENT, signature(own, problem.signatures.own_bytes).text, pe,
                    signature(theirs, problem.signatures.their_pe_and_bytes).text);
}

static struct rsm_text awaited_value(const struct rsm_world *world, struct rsm_problem problem) {
  static const char *const comparisons[8] = {"==", "!=", ">", ">=", "<", "<="};
  int type = (int)problem.word.condition / 8;
  return rsm_format(
      "the word at %s to be %s %s; it is %s", address_text(world, problem.word.address).text,
      comparisons[problem.word.condition % 8], value_text(type, problem.word.wanted).text,
      value_text(type, problem.word.seen).text);
}

struct rsm_text rsm_problem_text(const struct rsm_world *world, struct rsm_problem problem) {
  switch ((enum rsm_problem_kind)problem.kind) {
  case RSM_NO_PROBLEM: break;
  case RSM_BAD_CONTEXT:
    return rsm_format(
        "the context is invalid. Check the status of the call that created it, and that its "
        "team has not been destroyed.");
  case RSM_BAD_PE:
    if (problem.rank.team_size == 0)
      return rsm_format(
          "the context is invalid: its team has been destroyed. Make one on a live team.");
    return rsm_format("PE %ld is out of range: the context's team has %ld PEs, numbered 0 to %ld.",
                      problem.rank.rank, problem.rank.team_size, problem.rank.team_size - 1);
  case RSM_NOT_SYMMETRIC: return outside_heap(world, problem, "");
  case RSM_NOT_REGISTERED:
    return outside_heap(world, problem, ", or pass a source to rocshmem_buffer_register first");
  case RSM_UNREACHABLE:
    return rsm_format("the device cannot reach all %ld bytes at %s. Pass device, managed or pinned "
                      "memory, and check the count.",
                      problem.range.bytes, address_text(world, problem.range.address).text);
  case RSM_NOT_GLOBAL:
    return rsm_format(
        "the buffer at %#lx is in shared memory or on a stack, which other workgroups "
        "cannot reach. Pass global memory.",
        problem.range.address);
  case RSM_NULL_BUFFER:
    return rsm_format("a pointer is null where %ld bytes are needed.", problem.value);
  case RSM_MISALIGNED:
    return rsm_format("the address %s is not aligned to its type's %ld bytes.",
                      address_text(world, problem.range.address).text, problem.range.bytes);
  case RSM_BAD_COMPARISON:
    return rsm_format("the comparison is %ld. Use one of ROCSHMEM_CMP_EQ, NE, GT, GE, LT and LE.",
                      problem.value);
  case RSM_BAD_SIGNAL_OP:
    return rsm_format(
        "the signal operation is %ld. Use ROCSHMEM_SIGNAL_SET or ROCSHMEM_SIGNAL_ADD.",
        problem.value);
  case RSM_BAD_TEAM:
    return rsm_format("the team 0x%lx is invalid: %s.", problem.value,
                      problem.value
                          ? "it was destroyed, or no split on this PE made it"
                          : "a PE that gets ROCSHMEM_TEAM_INVALID is no member, and must not call");
  case RSM_BAD_ROOT:
    return rsm_format(
        "the root %ld is out of range: the team has %ld members, and a root is a team rank.",
        problem.rank.rank, problem.rank.team_size);
  case RSM_BAD_COUNT: return rsm_format("the count %ld is negative.", problem.value);
  case RSM_OVERLAP:
    return rsm_format(
        "dest %s and source %s overlap. Keep them apart, or pass the same address for both.",
        address_text(world, problem.overlap.dest).text,
        address_text(world, problem.overlap.source).text);
  case RSM_BLOCKS_OVERLAP:
    return rsm_format(
        "the block received from member %ld overlaps the one sent to member %ld. Keep "
        "them apart.",
        problem.overlap.dest, problem.overlap.source);
  case RSM_ARRAYS_OVERLAP:
    return rsm_format("the arrays of counts and displacements overlap. Give each its own memory.");
  case RSM_COUNTS_DIFFER:
    return rsm_format(
        "this PE sends %ld bytes to member %ld, which expects %ld. Make the two counts equal.",
        problem.counts.sent, problem.counts.member, problem.counts.expected);
  case RSM_SIZES_OF_MESSAGE_DIFFER:
    return rsm_format(
        "PE %ld sends %ld bytes, but this PE receives %ld. Give a send and its receive "
        "the same size, and make a pair's calls in the same order.",
        problem.counts.member, problem.counts.sent, problem.counts.expected);
  case RSM_OVER_CAPACITY:
    return rsm_format("the members send %ld bytes to this PE, but its capacity is %ld, so nothing "
                      "was moved. Give a larger dest, or send less.",
                      problem.capacity.needed, problem.capacity.given);
  case RSM_NEEDS_GRIDS:
    return rsm_format(
        "a dest is not symmetric, which needs a stream or _grid call on every member. "
        "Use one there too, or allocate dest with rocshmem_malloc.");
  case RSM_MEMBER_REFUSED:
    return rsm_format(
        "another member's arguments are bad, so nothing was moved. Its message says why.");
  case RSM_BAD_BOX:
    return rsm_format(
        "dimension %ld has start %ld and boundary %ld, but needs 0 <= start <= boundary.",
        problem.box.dimension, problem.box.start, problem.box.boundary);
  case RSM_HUGE_TILE:
    return rsm_format(
        "dimension %ld, with boundary %ld and strides %ld and %ld, reaches past any heap.",
        problem.huge.dimension, problem.huge.boundary, problem.huge.dest_stride,
        problem.huge.source_stride);
  case RSM_BAD_TILE_RANK:
    return rsm_format("the tensor has %ld dimensions, but tiles have 1 to 4.", problem.value);
  case RSM_BAD_TILE_ELEMENT:
    return rsm_format(
        "tile reductions take integers, float, double, half and bfloat16, and no other "
        "element type.");
  case RSM_OUTSIDE_ALLOCATION: return outside_allocation(world, problem);
  case RSM_SIGNATURES_DIFFER: return disagreement(problem);
  case RSM_BOXES_DIFFER:
    return rsm_format(
        "the PEs disagree: the box of PE %ld has as many bytes as this PE's, but other extents, "
        "or its dst has its dimensions in another order. Give every member the same box.",
        problem.pe);
  case RSM_TEAM_BUSY:
    return rsm_format(
        "two collectives at once on one team: another thread, wave, workgroup or stream of this "
        "PE is in one. Let one alone make the call, or give each its own copy of the team.");
  case RSM_EMPTY_REDUCTION: return rsm_format("the box is empty, so there is nothing to reduce.");
  case RSM_BAD_ROW:
    return rsm_format("indices[%ld] is %ld, but the table has %ld rows, which count from 0. "
                      "Correct the index, or make it negative to skip its row.",
                      problem.row.position, problem.row.index, problem.row.rows);
  case RSM_BAD_LOCK:
    return rsm_format("the lock at %#lx has been cleared more often than it was taken, or did "
                      "not start as 0. Allocate it with rocshmem_calloc, and let only its holder "
                      "clear it.",
                      problem.lock.address);
  case RSM_LOCK_IN_WAVE:
    return rsm_format("several lanes of a wave ask for the lock at %#lx at once. They run in "
                      "lockstep, so its holder could never clear it. Let one lane take it.",
                      problem.lock.address);
  case RSM_AWAITS_VALUE: return awaited_value(world, problem);
  case RSM_AWAITS_MEMBER: return rsm_format("PE %ld", problem.pe);
  case RSM_AWAITS_GRID:
    return rsm_format("the rest of its grid, whose %ld workgroups must all be resident and make "
                      "the call",
                      problem.value);
  case RSM_AWAITS_FILE: return rsm_format("PE %ld to exchange shared memory", problem.pe);
  case RSM_AWAITS_SEND: return rsm_format("PE %ld to make the matching send", problem.pe);
  case RSM_AWAITS_RECEIVE: return rsm_format("PE %ld to make the matching receive", problem.pe);
  case RSM_AWAITS_NETWORK:
    return problem.pe < 0 ? rsm_format("the network to complete earlier operations")
                          : rsm_format("an answer over the network from PE %ld on %s", problem.pe,
                                       world->peers[problem.pe].node.name);
  case RSM_AWAITS_LOCK:
    return rsm_format("the lock at %s, behind %ld others",
                      address_text(world, problem.lock.address).text, problem.lock.callers_ahead);
  }
  return rsm_format("no problem.");
}

rsm_status rsm_require(const struct rsm_call *call, bool condition, struct rsm_problem problem) {
  return condition ? RSM_OK
                   : RSM_REFUSE_OR_END(call, "%s", rsm_problem_text(call->world, problem).text);
}

rsm_status rsm_reject(const struct rsm_call *call, struct rsm_problem problem) {
  if (problem.kind == RSM_NO_PROBLEM)
    return RSM_OK;
  RSM_TRY(rsm_require(call, call->returns, problem));
  return RSM_REFUSE(call->name, "%s", rsm_problem_text(call->world, problem).text);
}
