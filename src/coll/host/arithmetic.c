#include "coll/host/arithmetic.h"
#include <rocshmem/detail/base/operations_abi.h>

#include <complex.h>
#include <rocshmem/detail/common/float16_abi.h>
#include <rocshmem/detail/tile/min_max_abi.h>
#include <rocshmem/rocshmem_types.h>

#define EACH(EXPRESSION)                            \
  for (size_t i = 0; i < count; ++i) {              \
    Value a = running[i];                           \
    Value b = WIDEN(next[i]);                       \
    running[i] = (Value)(first ? b : (EXPRESSION)); \
  }                                                 \
  return

/* `1U *` keeps a product of small integers out of int, where it could overflow. */
#define ARITHMETIC                \
  case ROCSHMEM_SUM: EACH(a + b); \
  case ROCSHMEM_PROD: EACH(1U * a * b);
#define ORDERED                           \
  case ROCSHMEM_MIN: EACH(b < a ? b : a); \
  case ROCSHMEM_MAX: EACH(a < b ? b : a);
#define ORDERED_LONG_DOUBLE \
  case ROCSHMEM_MIN:        \
  case ROCSHMEM_MAX: EACH(rsm_long_double_min_max(op == ROCSHMEM_MAX, a, b));
#define BITWISE                  \
  case ROCSHMEM_AND: EACH(a &b); \
  case ROCSHMEM_OR: EACH(a | b); \
  case ROCSHMEM_XOR: EACH(a ^ b);
/* C's own complex product treats infinities otherwise than a kernel's does. */
#define COMPLEX(MAKE, REAL, IMAG) \
  case ROCSHMEM_SUM: EACH(a + b); \
  case ROCSHMEM_PROD:             \
    EACH(MAKE(REAL(a) * REAL(b) - IMAG(a) * IMAG(b), REAL(a) * IMAG(b) + IMAG(a) * REAL(b)));

#define FOLD(NAME, STORED, VALUE, CASES)                                                           \
  static void fold_##NAME(int op, void *results, const void *elements, size_t count, bool first) { \
    typedef VALUE Value;                                                                           \
    Value *running = results;                                                                      \
    const STORED *next = elements;                                                                 \
    switch (op) {                                                                                  \
      CASES                                                                                        \
    default: return;                                                                               \
    }                                                                                              \
  }

/* Signed integers come here only for min and max. */
#define WIDEN(element) (element)
FOLD(i8, int8_t, int8_t, ORDERED)
FOLD(i16, int16_t, int16_t, ORDERED)
FOLD(i32, int32_t, int32_t, ORDERED)
FOLD(i64, int64_t, int64_t, ORDERED)
FOLD(u8, uint8_t, uint8_t, ARITHMETIC ORDERED BITWISE)
FOLD(u16, uint16_t, uint16_t, ARITHMETIC ORDERED BITWISE)
FOLD(u32, uint32_t, uint32_t, ARITHMETIC ORDERED BITWISE)
FOLD(u64, uint64_t, uint64_t, ARITHMETIC ORDERED BITWISE)
FOLD(f32, float, float, ARITHMETIC)
FOLD(f64, double, double, ARITHMETIC)
FOLD(complex_f32, float complex, float complex, COMPLEX(__builtin_complex, crealf, cimagf))
FOLD(complex_f64, double complex, double complex, COMPLEX(__builtin_complex, creal, cimag))
#undef WIDEN
/* Even a team of one must give the one NaN. */
#define WIDEN(value) (RSM_IS_MIN_OR_MAX(op) ? rsm_long_double_min_max(true, value, value) : (value))
FOLD(long_double, long double, long double, ARITHMETIC ORDERED_LONG_DOUBLE)
#undef WIDEN
#define WIDEN rsm_half_to_float
FOLD(f16, uint16_t, float, ARITHMETIC)
#undef WIDEN
#define WIDEN rsm_bfloat16_to_float
FOLD(bf16, uint16_t, float, ARITHMETIC)
#undef WIDEN

/* A floating min or max compares keys: see min_max_abi.h. */
#define WIDEN(bits) rsm_to_key_32(RSM_F16, op == ROCSHMEM_MAX, (uint32_t)(bits) << 16)
FOLD(f16_keys, uint16_t, int32_t, ORDERED)
#undef WIDEN
#define WIDEN(bits) rsm_to_key_32(RSM_BF16, op == ROCSHMEM_MAX, (uint32_t)(bits) << 16)
FOLD(bf16_keys, uint16_t, int32_t, ORDERED)
#undef WIDEN
#define WIDEN(bits) rsm_to_key_32(RSM_F32, op == ROCSHMEM_MAX, bits)
FOLD(f32_keys, uint32_t, int32_t, ORDERED)
#undef WIDEN
#define WIDEN(bits) rsm_to_key_64(RSM_F64, op == ROCSHMEM_MAX, bits)
FOLD(f64_keys, uint64_t, int64_t, ORDERED)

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
  typedef void fold_function(int, void *, const void *, size_t, bool);
  static fold_function *const key_folds[RSM_TYPE_COUNT] = {
      [RSM_F16] = fold_f16_keys,
      [RSM_BF16] = fold_bf16_keys,
      [RSM_F32] = fold_f32_keys,
      [RSM_F64] = fold_f64_keys,
  };
  static fold_function *const folds[RSM_TYPE_COUNT] = {
      [RSM_I8] = fold_i8,
      [RSM_U8] = fold_u8,
      [RSM_I16] = fold_i16,
      [RSM_U16] = fold_u16,
      [RSM_I32] = fold_i32,
      [RSM_U32] = fold_u32,
      [RSM_I64] = fold_i64,
      [RSM_U64] = fold_u64,
      [RSM_F16] = fold_f16,
      [RSM_BF16] = fold_bf16,
      [RSM_F32] = fold_f32,
      [RSM_F64] = fold_f64,
      [RSM_LONG_DOUBLE] = fold_long_double,
      [RSM_COMPLEX_F32] = fold_complex_f32,
      [RSM_COMPLEX_F64] = fold_complex_f64,
  };
  fold_function *fold =
      (compares_keys(reduction) ? key_folds : folds)[RSM_REDUCTION_TYPE(reduction)];
  fold(RSM_REDUCTION_OP(reduction), results, elements, count, first);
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
