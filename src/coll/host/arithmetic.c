/* Stamps out a loop for each type and operation of a host reduction. */
#include "coll/host/arithmetic.h"

#include <complex.h>
#include <rocshmem/detail/common/float16_abi.h>
#include <rocshmem/detail/tile/min_max_abi.h>

/* One loop. WIDE converts next[i] to a partial result, `b`, and COMBINED joins `a` with it. */
#define EACH(WIDE, COMBINED)                      \
  for (size_t i = 0; i < count; ++i) {            \
    Value a = running[i];                         \
    Value b = (WIDE);                             \
    running[i] = (Value)(first ? b : (COMBINED)); \
  }                                               \
  return

/* The operations of each kind of type, as cases of a switch. `1U *` keeps a product of small
 * integers out of int, where it could overflow. */
#define ARITHMETIC(WIDE)                \
  case ROCSHMEM_SUM: EACH(WIDE, a + b); \
  case ROCSHMEM_PROD: EACH(WIDE, 1U * a * b);
#define ORDERED(WIDE)                           \
  case ROCSHMEM_MIN: EACH(WIDE, b < a ? b : a); \
  case ROCSHMEM_MAX: EACH(WIDE, a < b ? b : a);
#define UNSIGNED(WIDE)                 \
  ARITHMETIC(WIDE)                     \
  ORDERED(WIDE)                        \
  case ROCSHMEM_AND: EACH(WIDE, a &b); \
  case ROCSHMEM_OR: EACH(WIDE, a | b); \
  case ROCSHMEM_XOR: EACH(WIDE, a ^ b);
/* Min and max give one canonical NaN, even in a team of one. So each element is first combined with
 * itself. */
#define LONG_DOUBLE(WIDE) \
  ARITHMETIC(WIDE)        \
  case ROCSHMEM_MIN:      \
  case ROCSHMEM_MAX:      \
    EACH(rsm_long_double_min_max(true, WIDE, WIDE), rsm_long_double_min_max(is_max, a, b));
/* The product is written out, because C's own treats infinities differently from a kernel's. */
#define COMPLEX(WIDE, RE, IM)           \
  case ROCSHMEM_SUM: EACH(WIDE, a + b); \
  case ROCSHMEM_PROD:                   \
    EACH(WIDE, __builtin_complex(RE(a) * RE(b) - IM(a) * IM(b), RE(a) * IM(b) + IM(a) * RE(b)));

/* The case for one type, whose elements are STORED and whose partial results are VALUE. */
#define TYPE_CASE(TYPE, STORED, VALUE, OPERATIONS)      \
  case TYPE: {                                          \
    typedef VALUE Value;                                \
    Value *running = results;                           \
    const STORED *next = elements;                      \
    switch (RSM_REDUCTION_OP(reduction)) { OPERATIONS } \
    return;                                             \
  }

/* A floating min or max compares integer keys; see tile/min_max_abi.h. */
static bool compares_keys(int reduction) {
  const int type = RSM_REDUCTION_TYPE(reduction);
  const int op = RSM_REDUCTION_OP(reduction);
  return type >= RSM_F16 && type <= RSM_F64 && RSM_IS_MIN_OR_MAX(op);
}

static bool is_short_float(int type) { return type == RSM_F16 || type == RSM_BF16; }

size_t rsm_partial_bytes(int type) {
  return is_short_float(type) ? sizeof(float) : rsm_type_bytes(type);
}

int rsm_reduction_of_partials(int reduction) {
  int type = RSM_REDUCTION_TYPE(reduction);
  if (compares_keys(reduction))
    type = type == RSM_F64 ? RSM_I64 : RSM_I32;
  return RSM_REDUCTION_CODE(is_short_float(type) ? RSM_F32 : type, RSM_REDUCTION_OP(reduction));
}

void rsm_reduce_elements(int reduction, void *results, const void *elements, size_t count,
                         bool first) {
  const int type = RSM_REDUCTION_TYPE(reduction);
  const bool is_max = RSM_REDUCTION_OP(reduction) == ROCSHMEM_MAX;
  if (compares_keys(reduction)) {
    switch (type) {
    case RSM_F16:
      TYPE_CASE(RSM_BF16, uint16_t, int32_t,
                ORDERED(rsm_to_key_32(type, is_max, (uint32_t)next[i] << 16)))
      TYPE_CASE(RSM_F32, uint32_t, int32_t, ORDERED(rsm_to_key_32(RSM_F32, is_max, next[i])))
      TYPE_CASE(RSM_F64, uint64_t, int64_t, ORDERED(rsm_to_key_64(RSM_F64, is_max, next[i])))
    }
  }
  switch (type) {
    /* Signed integers come here only for min and max; see RSM_CANONICAL_REDUCTION. */
    TYPE_CASE(RSM_I8, int8_t, int8_t, ORDERED(next[i]))
    TYPE_CASE(RSM_I16, int16_t, int16_t, ORDERED(next[i]))
    TYPE_CASE(RSM_I32, int32_t, int32_t, ORDERED(next[i]))
    TYPE_CASE(RSM_I64, int64_t, int64_t, ORDERED(next[i]))
    TYPE_CASE(RSM_U8, uint8_t, uint8_t, UNSIGNED(next[i]))
    TYPE_CASE(RSM_U16, uint16_t, uint16_t, UNSIGNED(next[i]))
    TYPE_CASE(RSM_U32, uint32_t, uint32_t, UNSIGNED(next[i]))
    TYPE_CASE(RSM_U64, uint64_t, uint64_t, UNSIGNED(next[i]))
    TYPE_CASE(RSM_F16, uint16_t, float, ARITHMETIC(rsm_half_to_float(next[i])))
    TYPE_CASE(RSM_BF16, uint16_t, float, ARITHMETIC(rsm_bfloat16_to_float(next[i])))
    TYPE_CASE(RSM_F32, float, float, ARITHMETIC(next[i]))
    TYPE_CASE(RSM_F64, double, double, ARITHMETIC(next[i]))
    TYPE_CASE(RSM_LONG_DOUBLE, long double, long double, LONG_DOUBLE(next[i]))
    TYPE_CASE(RSM_COMPLEX_F32, float complex, float complex, COMPLEX(next[i], crealf, cimagf))
    TYPE_CASE(RSM_COMPLEX_F64, double complex, double complex, COMPLEX(next[i], creal, cimag))
  }
}

static uint16_t short_float_result(int reduction, uint32_t running) {
  const int type = RSM_REDUCTION_TYPE(reduction);
  const bool is_max = RSM_REDUCTION_OP(reduction) == ROCSHMEM_MAX;
  if (compares_keys(reduction))
    return (uint16_t)(rsm_from_key_32(type, is_max, (int32_t)running) >> 16);
  const float value = rsm_float_from_bits(running);
  return type == RSM_F16 ? rsm_float_to_half(value) : rsm_float_to_bfloat16(value);
}

void rsm_finish_partials(int reduction, void *results, size_t count) {
  const int type = RSM_REDUCTION_TYPE(reduction);
  const bool is_max = RSM_REDUCTION_OP(reduction) == ROCSHMEM_MAX;
  if (is_short_float(type)) {
    for (size_t i = 0; i < count; ++i) {
      uint32_t running;
      memcpy(&running, (char *)results + i * sizeof running, sizeof running);
      const uint16_t bits = short_float_result(reduction, running);
      memcpy((char *)results + i * sizeof bits, &bits, sizeof bits);
    }
  } else if (compares_keys(reduction) && type == RSM_F32) {
    for (size_t i = 0; i < count; ++i)
      ((uint32_t *)results)[i] = rsm_from_key_32(type, is_max, ((int32_t *)results)[i]);
  } else if (compares_keys(reduction)) {
    for (size_t i = 0; i < count; ++i)
      ((uint64_t *)results)[i] = rsm_from_key_64(type, is_max, ((int64_t *)results)[i]);
  }
}
