/* The scalar ALU. */
#include "isa/wave.h"

static void write_scalar(struct wave *wave, const struct operand *dest, enum type type,
                         uint64_t value) {
  if (is_wide(type))
    write_pair(wave, dest->index, value);
  else
    wave->sgprs[dest->index] = (uint32_t)value;
}

#define READ(TYPE, INDEX) ((TYPE##_t)read_scalar(wave, &instruction->operands[INDEX], TYPE))

/* `RESULT` sees the sources `a` and `b`, `scc`, and the destination's `old` value. `CONDITION`, the
 * next value of scc, also sees the result `d`. */
#define SCALAR(NAME, D, A, B, RESULT, CONDITION)                               \
  static void NAME(struct wave *wave, const struct instruction *instruction) { \
    const D##_t old = READ(D, 0);                                              \
    const A##_t a = READ(A, 1);                                                \
    const B##_t b = READ(B, 2);                                                \
    const uint32_t scc = wave->sgprs[SCC];                                     \
    (void)old, (void)a, (void)b, (void)scc;                                    \
    const D##_t d = (D##_t)(RESULT);                                           \
    write_scalar(wave, &instruction->operands[0], D, (uint64_t)d);             \
    wave->sgprs[SCC] = (CONDITION);                                            \
  }                                                                            \
  OPCODE(NAME, NAME)

#define BOTH_WIDTHS(NAME, RESULT, CONDITION)            \
  SCALAR(NAME##_b32, U32, U32, U32, RESULT, CONDITION); \
  SCALAR(NAME##_b64, U64, U64, U64, RESULT, CONDITION)

BOTH_WIDTHS(s_mov, a, scc);
BOTH_WIDTHS(s_cmov, scc ? a : old, scc);
BOTH_WIDTHS(s_cselect, scc ? a : b, scc);
BOTH_WIDTHS(s_not, ~a, d != 0);
SCALAR(s_movk_i32, I32, U32, NO, (int16_t)a, scc);
SCALAR(s_cmovk_i32, I32, U32, NO, scc ? (int16_t)a : old, scc);

/* Each also has a form that combines its source with exec, and saves the old exec. */
#define LOGICAL(NAME, RESULT)                                                                 \
  BOTH_WIDTHS(NAME, RESULT, d != 0);                                                          \
  static void NAME##_saveexec_b64(struct wave *wave, const struct instruction *instruction) { \
    const uint64_t a = READ(U64, 1);                                                          \
    const uint64_t b = exec_of(wave);                                                         \
    write_pair(wave, instruction->operands[0].index, b);                                      \
    write_pair(wave, EXEC, RESULT);                                                           \
    wave->sgprs[SCC] = exec_of(wave) != 0;                                                    \
  }                                                                                           \
  OPCODE(NAME##_saveexec_b64, NAME##_saveexec_b64)

LOGICAL(s_and, (a & b));
LOGICAL(s_or, a | b);
LOGICAL(s_xor, a ^ b);
LOGICAL(s_andn2, (a & ~b));
LOGICAL(s_orn2, a | ~b);
LOGICAL(s_nand, ~(a &b));
LOGICAL(s_nor, ~(a | b));
LOGICAL(s_xnor, ~(a ^ b));

SCALAR(s_add_u32, U32, U32, U32, a + b, d < a);
SCALAR(s_sub_u32, U32, U32, U32, a - b, b > a);
SCALAR(s_addc_u32, U32, U32, U32, a + b + scc, ((uint64_t)a + b + scc) >> 32);
SCALAR(s_subb_u32, U32, U32, U32, a - b - scc, (uint64_t)b + scc > a);
SCALAR(s_add_i32, I32, I32, I32, (int64_t)a + b, d != (int64_t)a + b);
SCALAR(s_sub_i32, I32, I32, I32, (int64_t)a - b, d != (int64_t)a - b);
SCALAR(s_addk_i32, I32, U32, NO, (int64_t)old + (int16_t)a, d != (int64_t)old + (int16_t)a);
SCALAR(s_mul_i32, U32, U32, U32, (a * b), scc);
SCALAR(s_mulk_i32, I32, U32, NO, (int64_t)old *(int16_t)a, scc);
SCALAR(s_mul_hi_u32, U32, U32, U32, (uint64_t)a *b >> 32, scc);
SCALAR(s_mul_hi_i32, I32, I32, I32, (int64_t)a *b >> 32, scc);
SCALAR(s_min_i32, I32, I32, I32, MIN(a, b), a < b);
SCALAR(s_min_u32, U32, U32, U32, MIN(a, b), a < b);
SCALAR(s_max_i32, I32, I32, I32, MAX(a, b), a > b);
SCALAR(s_max_u32, U32, U32, U32, MAX(a, b), a > b);
SCALAR(s_abs_i32, I32, I32, NO, a < 0 ? -(int64_t)a : a, d != 0);

#define SHIFTED_ADD(N) \
  SCALAR(s_lshl##N##_add_u32, U32, U32, U32, (a << N) + b, (((uint64_t)a << N) + b) >> 32 != 0)
SHIFTED_ADD(1);
SHIFTED_ADD(2);
SHIFTED_ADD(3);
SHIFTED_ADD(4);

/* A field's offset is in the low bits of `b`, and its width in bits 16 to 22. */
#define BIT_OPERATIONS(N)                                                                       \
  SCALAR(s_lshl_b##N, U##N, U##N, U32, a << b % N, d != 0);                                     \
  SCALAR(s_lshr_b##N, U##N, U##N, U32, a >> b % N, d != 0);                                     \
  SCALAR(s_ashr_i##N, I##N, I##N, U32, a >> b % N, d != 0);                                     \
  SCALAR(s_bfm_b##N, U##N, U32, U32, low_bits(a % N) << b % N, scc);                            \
  SCALAR(s_bfe_u##N, U##N, U##N, U32, a >> b % N & low_bits(b >> 16 & 127), d != 0);            \
  SCALAR(s_bfe_i##N, I##N, I##N, U32, extend_sign(a >> b % N, MIN(b >> 16 & 127, 64)), d != 0); \
  SCALAR(s_bitset0_b##N, U##N, U32, NO, old & ~(UINT64_C(1) << a % N), scc);                    \
  SCALAR(s_bitset1_b##N, U##N, U32, NO, old | UINT64_C(1) << a % N, scc);                       \
  SCALAR(s_bcnt0_i32_b##N, I32, U##N, NO, N - __builtin_popcountll(a), d != 0);                 \
  SCALAR(s_bcnt1_i32_b##N, I32, U##N, NO, __builtin_popcountll(a), d != 0);                     \
  SCALAR(s_ff0_i32_b##N, I32, U##N, NO, lowest_set(~a), scc);                                   \
  SCALAR(s_ff1_i32_b##N, I32, U##N, NO, lowest_set(a), scc);                                    \
  SCALAR(s_flbit_i32_b##N, I32, U##N, NO, leading_zeros(a, N), scc)
BIT_OPERATIONS(32);
BIT_OPERATIONS(64);

SCALAR(s_flbit_i32, I32, I32, NO, leading_zeros((uint32_t)(a < 0 ? ~a : a), 32), scc);
SCALAR(s_flbit_i32_i64, I32, I64, NO, leading_zeros(a < 0 ? ~a : a, 64), scc);
SCALAR(s_brev_b32, U32, U32, NO, reverse_bits(a), scc);
SCALAR(s_brev_b64, U64, U64, NO, (uint64_t)reverse_bits(a) << 32 | reverse_bits(a >> 32), scc);
SCALAR(s_sext_i32_i8, I32, U32, NO, extend_sign(a, 8), scc);
SCALAR(s_sext_i32_i16, I32, U32, NO, extend_sign(a, 16), scc);
SCALAR(s_pack_ll_b32_b16, U32, U32, U32, (a & 0xffff) | b << 16, scc);
SCALAR(s_pack_lh_b32_b16, U32, U32, U32, (a & 0xffff) | (b & 0xffff0000), scc);
SCALAR(s_pack_hh_b32_b16, U32, U32, U32, a >> 16 | (b & 0xffff0000), scc);

#define TEST(NAME, A, B, CONDITION)                                            \
  static void NAME(struct wave *wave, const struct instruction *instruction) { \
    const A##_t a = READ(A, 0);                                                \
    const B##_t b = READ(B, 1);                                                \
    wave->sgprs[SCC] = (CONDITION);                                            \
  }                                                                            \
  OPCODE(NAME, NAME)

#define COMPARISON(NAME, OPERATOR)                            \
  TEST(s_cmp_##NAME##_i32, I32, I32, a OPERATOR b);           \
  TEST(s_cmp_##NAME##_u32, U32, U32, a OPERATOR b);           \
  TEST(s_cmpk_##NAME##_i32, I32, U32, a OPERATOR(int16_t) b); \
  TEST(s_cmpk_##NAME##_u32, U32, U32, a OPERATOR(uint16_t) b)

COMPARISON(eq, ==);
COMPARISON(lg, !=);
COMPARISON(lt, <);
COMPARISON(le, <=);
COMPARISON(gt, >);
COMPARISON(ge, >=);
TEST(s_cmp_eq_u64, U64, U64, a == b);
TEST(s_cmp_lg_u64, U64, U64, a != b);
TEST(s_bitcmp0_b32, U32, U32, !(a >> b % 32 & 1));
TEST(s_bitcmp1_b32, U32, U32, a >> b % 32 & 1);
TEST(s_bitcmp0_b64, U64, U32, !(a >> b % 64 & 1));
TEST(s_bitcmp1_b64, U64, U32, a >> b % 64 & 1);
