#include "diag/signature_text.h"

#include <rocshmem/rocshmem_types.h>

const char *rsm_operation_name(int operation) {
#define NAME(enumerator, name, arguments) name,
  static const char *const names[] = {RSM_OPERATIONS(NAME)};
  return names[operation];
}

static struct rsm_text elements(struct rsm_collective_descriptor claim) {
  static const char *const reals[] = {"halves",       "bfloat16s",      "floats",         "doubles",
                                      "long doubles", "complex floats", "complex doubles"};
  int type = RSM_REDUCTION_TYPE(claim.reduction);
  int op = RSM_REDUCTION_OP(claim.reduction);
  /* The other operations treat signed and unsigned alike, and their code does not tell which. */
  const char *sign = !RSM_IS_MIN_OR_MAX(op) ? "" : type % 2 ? "unsigned " : "signed ";
  if (rsm_reduces(claim.operation) && type >= RSM_F16)
    return rsm_format("%s", reals[type - RSM_F16]);
  if (rsm_reduces(claim.operation))
    return rsm_format("%s%d-bit integers", sign, (int)rsm_type_bytes(type) * 8);
  if (type >= RSM_F16)
    return rsm_format("bytes of %s", reals[type - RSM_F16]);
  if (type != RSM_U8)
    return rsm_format("bytes of %s %d-bit integers", type % 2 ? "unsigned" : "signed",
                      (int)rsm_type_bytes(type) * 8);
  if (claim.element_bytes != 1)
    return rsm_format("%d-byte elements", claim.element_bytes);
  return rsm_format("bytes");
}

struct rsm_text rsm_signature_text(struct rsm_collective_descriptor claim, int64_t count) {
  static const char *const ops[8] = {
      [ROCSHMEM_SUM] = " (sum)",   [ROCSHMEM_MAX] = " (max)", [ROCSHMEM_MIN] = " (min)",
      [ROCSHMEM_PROD] = " (prod)", [ROCSHMEM_AND] = " (and)", [ROCSHMEM_OR] = " (or)",
      [ROCSHMEM_XOR] = " (xor)"};
  static const char *const forms[] = {"", "wave's ", "thread's ", "tile "};
  if (claim.operation == RSM_OP_BARRIER)
    return rsm_format("barrier");
  struct rsm_text result =
      rsm_format("%s%s%s of ", forms[claim.form], rsm_operation_name(claim.operation),
                 rsm_reduces(claim.operation) ? ops[RSM_REDUCTION_OP(claim.reduction)] : "");
  if (claim.operation != RSM_OP_ALLTOALLV)
    rsm_append(&result, "%lld ", (long long)count);
  rsm_append(&result, "%s", elements(claim).text);
  if (claim.operation == RSM_OP_BROADCAST || claim.operation == RSM_OP_REDUCE)
    rsm_append(&result, " with root %d", claim.root);
  return result;
}
