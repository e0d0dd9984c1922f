#include "diag/signature_text.h"

#include <rocshmem/rocshmem_types.h>
#include <stdio.h>

const char *rsm_operation_name(int operation) {
#define NAME(enumerator, name, arguments) name,
  static const char *const names[] = {RSM_OPERATIONS(NAME)};
  return names[operation];
}

struct phrase {
  char text[40];
};

static struct phrase elements(struct rsm_collective_descriptor claim) {
  static const char *const reals[] = {"halves",       "bfloat16s",      "floats",         "doubles",
                                      "long doubles", "complex floats", "complex doubles"};
  struct phrase phrase = {"bytes"};
  int type = RSM_REDUCTION_TYPE(claim.reduction);
  int op = RSM_REDUCTION_OP(claim.reduction);
  /* The other operations treat signed and unsigned alike, and their code does not tell which. */
  const char *sign = !RSM_IS_MIN_OR_MAX(op) ? "" : type % 2 ? "unsigned " : "signed ";
  if (rsm_reduces(claim.operation) && type >= RSM_F16)
    snprintf(phrase.text, sizeof phrase.text, "%s", reals[type - RSM_F16]);
  else if (rsm_reduces(claim.operation))
    snprintf(phrase.text, sizeof phrase.text, "%s%d-bit integers", sign,
             (int)rsm_type_bytes(type) * 8);
  else if (type >= RSM_F16)
    snprintf(phrase.text, sizeof phrase.text, "bytes of %s", reals[type - RSM_F16]);
  else if (type != RSM_U8)
    snprintf(phrase.text, sizeof phrase.text, "bytes of %s %d-bit integers",
             type % 2 ? "unsigned" : "signed", (int)rsm_type_bytes(type) * 8);
  else if (claim.element_bytes != 1)
    snprintf(phrase.text, sizeof phrase.text, "%d-byte elements", claim.element_bytes);
  return phrase;
}

struct rsm_signature_text rsm_signature_text(struct rsm_collective_descriptor claim,
                                             int64_t count) {
  static const char *const ops[8] = {
      [ROCSHMEM_SUM] = " (sum)",   [ROCSHMEM_MAX] = " (max)", [ROCSHMEM_MIN] = " (min)",
      [ROCSHMEM_PROD] = " (prod)", [ROCSHMEM_AND] = " (and)", [ROCSHMEM_OR] = " (or)",
      [ROCSHMEM_XOR] = " (xor)"};
  static const char *const forms[] = {"", "wave's ", "thread's ", "tile "};
  char length[24] = "";
  if (claim.operation != RSM_OP_ALLTOALLV)
    snprintf(length, sizeof length, "%lld ", (long long)count);
  char root[24] = "";
  if (claim.operation == RSM_OP_BROADCAST || claim.operation == RSM_OP_REDUCE)
    snprintf(root, sizeof root, " with root %d", claim.root);
  struct rsm_signature_text result = {"barrier"};
  if (claim.operation != RSM_OP_BARRIER)
    snprintf(result.text, sizeof result.text, "%s%s%s of %s%s%s", forms[claim.form],
             rsm_operation_name(claim.operation),
             rsm_reduces(claim.operation) ? ops[RSM_REDUCTION_OP(claim.reduction)] : "", length,
             elements(claim).text, root);
  return result;
}
