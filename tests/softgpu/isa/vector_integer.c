/* Vector operations on integers and bits. */
#include "isa/vector.h"

#define LIMIT(value, least, most) (clamps ? MAX(MIN(value, most), least) : (value))
#define LIMIT_U16(value) LIMIT((int64_t)(value), 0, UINT16_MAX)
#define LIMIT_I16(value) LIMIT((int64_t)(value), INT16_MIN, INT16_MAX)
#define LIMIT_U32(value) LIMIT((int64_t)(value), 0, (int64_t)UINT32_MAX)
#define LIMIT_I32(value) LIMIT((int64_t)(value), INT32_MIN, INT32_MAX)
#define U24(value) ((uint64_t)((value) & 0xffffff))
#define I24(value) extend_sign(value, 24)

UNARY(v_mov_b32, U32, U32, a);
UNARY(v_mov_b64, U64, U64, a);
UNARY(v_accvgpr_read_b32, U32, U32, a);
UNARY(v_accvgpr_write_b32, U32, U32, a);
UNARY(v_accvgpr_mov_b32, U32, U32, a);
VECTOR_WITH(READS_MASK, v_cndmask_b32, U32, U32, U32, NO, bit ? b : a);

BINARY(v_add_u32, U32, clamps &&a + b < a ? UINT32_MAX : a + b);
BINARY(v_sub_u32, U32, clamps &&b > a ? 0 : a - b);
BINARY(v_subrev_u32, U32, clamps &&a > b ? 0 : b - a);
BINARY(v_add_i32, I32, LIMIT_I32((int64_t)a + b));
BINARY(v_sub_i32, I32, LIMIT_I32((int64_t)a - b));
TERNARY(v_add3_u32, U32, a + b + c);
TERNARY(v_xad_u32, U32, (a ^ b) + c);
TERNARY(v_lshl_add_u32, U32, (a << b % 32) + c);
TERNARY(v_add_lshl_u32, U32, (a + b) << c % 32);
VECTOR(v_lshl_add_u64, U64, U64, U32, U64, (a << b % 8) + c);
TERNARY(v_sad_u32, U32, MAX(a, b) - MIN(a, b) + c);

/* Gives a 33-bit sum or difference, and leaves its top bit in `bit`. */
static inline uint32_t carry_out(int64_t exact, uint32_t *bit, bool clamps) {
  *bit = (uint32_t)(exact >> 32 & 1);
  return (uint32_t)LIMIT_U32(exact);
}

#define CARRYING(NAME, FLAGS, EXACT) \
  VECTOR_WITH(WRITES_CARRY | (FLAGS), NAME, U32, U32, U32, NO, carry_out(EXACT, &bit, clamps))
CARRYING(v_add_co_u32, 0, (int64_t)a + b);
CARRYING(v_sub_co_u32, 0, (int64_t)a - b);
CARRYING(v_subrev_co_u32, 0, (int64_t)b - a);
CARRYING(v_addc_co_u32, READS_MASK, (int64_t)a + b + bit);
CARRYING(v_subb_co_u32, READS_MASK, (int64_t)a - b - bit);
CARRYING(v_subbrev_co_u32, READS_MASK, (int64_t)b - a - bit);

BINARY(v_mul_lo_u32, U32, (a * b));
BINARY(v_mul_hi_u32, U32, ((uint64_t)a * b) >> 32);
BINARY(v_mul_hi_i32, I32, ((int64_t)a * b) >> 32);
BINARY(v_mul_u32_u24, U32, LIMIT_U32(U24(a) * U24(b)));
BINARY(v_mul_i32_i24, U32, LIMIT_I32(I24(a) * I24(b)));
BINARY(v_mul_hi_u32_u24, U32, U24(a) * U24(b) >> 32);
BINARY(v_mul_hi_i32_i24, U32, I24(a) * I24(b) >> 32);
TERNARY(v_mad_u32_u24, U32, LIMIT_U32(U24(a) * U24(b) + c));
TERNARY(v_mad_i32_i24, U32, LIMIT_I32(I24(a) * I24(b) + (int32_t)c));
VECTOR(v_mad_u32_u16, U32, U16, U16, U32, LIMIT_U32((int64_t)a *b + c));
VECTOR(v_mad_i32_i16, I32, I16, I16, I32, LIMIT_I32((int64_t)a *b + c));
VECTOR_WITH(WRITES_CARRY, v_mad_u64_u32, U64, U32, U32, U64,
            (bit = (uint64_t)a * b + c < c, (uint64_t)a *b + c));
VECTOR_WITH(WRITES_CARRY, v_mad_i64_i32, I64, I32, I32, I64,
            (bit = (__int128)a * b + c < 0, (uint64_t)((int64_t)a *b) + (uint64_t)c));

#define ORDERING(SUFFIX, T)                                                  \
  BINARY(v_min_##SUFFIX, T, MIN(a, b));                                      \
  BINARY(v_max_##SUFFIX, T, MAX(a, b));                                      \
  VECTOR_WITH(CHOOSES_HALF, v_min3_##SUFFIX, T, T, T, T, MIN(MIN(a, b), c)); \
  VECTOR_WITH(CHOOSES_HALF, v_max3_##SUFFIX, T, T, T, T, MAX(MAX(a, b), c)); \
  VECTOR_WITH(CHOOSES_HALF, v_med3_##SUFFIX, T, T, T, T, MAX(MIN(a, b), MIN(MAX(a, b), c)))
ORDERING(u32, U32);
ORDERING(i32, I32);
ORDERING(u16, U16);
ORDERING(i16, I16);

UNARY(v_not_b32, U32, U32, ~a);
BINARY(v_and_b32, U32, (a & b));
BINARY(v_or_b32, U32, a | b);
BINARY(v_xor_b32, U32, a ^ b);
BINARY(v_xnor_b32, U32, ~(a ^ b));
TERNARY(v_or3_b32, U32, a | b | c);
TERNARY(v_and_or_b32, U32, (a & b) | c);
TERNARY(v_lshl_or_b32, U32, a << b % 32 | c);
TERNARY(v_bfi_b32, U32, (a & b) | (~a & c));
BINARY(v_bfm_b32, U32, ((1U << a % 32) - 1) << b % 32);
TERNARY(v_bfe_u32, U32, a >> b % 32 & ((1U << c % 32) - 1));
VECTOR(v_bfe_i32, I32, I32, U32, U32, extend_sign(a >> b % 32, c % 32));
TERNARY(v_alignbit_b32, U32, ((uint64_t)a << 32 | b) >> c % 32);
TERNARY(v_alignbyte_b32, U32, ((uint64_t)a << 32 | b) >> c % 4 * 8);
UNARY(v_bfrev_b32, U32, U32, reverse_bits(a));
UNARY(v_ffbl_b32, I32, U32, lowest_set(a));
UNARY(v_ffbh_u32, I32, U32, leading_zeros(a, 32));
UNARY(v_ffbh_i32, I32, I32, leading_zeros((uint32_t)(a < 0 ? ~a : a), 32));
BINARY(v_bcnt_u32_b32, U32, __builtin_popcount(a) + b);
BINARY(v_mbcnt_lo_u32_b32, U32, __builtin_popcount(a &low_bits(lane)) + b);
BINARY(v_mbcnt_hi_u32_b32, U32, __builtin_popcount(a &low_bits(lane) >> 32) + b);

#define SHIFTS(N)                                          \
  VECTOR(v_lshlrev_b##N, U##N, U32, U##N, NO, b << a % N); \
  VECTOR(v_lshrrev_b##N, U##N, U32, U##N, NO, b >> a % N); \
  VECTOR(v_ashrrev_i##N, I##N, U32, I##N, NO, b >> a % N)
SHIFTS(16);
SHIFTS(32);
SHIFTS(64);

/* Selectors 0 to 7 pick a byte, 8 to 11 the sign of an odd one, 12 gives zeros, and more ones. */
static uint32_t permute_bytes(uint64_t bytes, uint32_t selectors) {
  uint32_t result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const unsigned which = selectors >> shift & 0xff;
    const uint64_t byte = which < 8    ? bytes >> 8 * which
                          : which < 12 ? -(bytes >> (16 * (which - 8) + 15) & 1)
                                       : -(uint64_t)(which > 12);
    result |= (uint32_t)(byte & 0xff) << shift;
  }
  return result;
}

TERNARY(v_perm_b32, U32, permute_bytes((uint64_t)a << 32 | b, c));

static int64_t dot_product(uint32_t a, uint32_t b, unsigned bits, bool is_signed) {
  int64_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits)
    sum += is_signed ? extend_sign(a >> shift, bits) * extend_sign(b >> shift, bits)
                     : (int64_t)((a >> shift & low_bits(bits)) * (b >> shift & low_bits(bits)));
  return sum;
}

TERNARY(v_dot4_u32_u8, U32, LIMIT_U32(dot_product(a, b, 8, false) + c));
TERNARY(v_dot2_u32_u16, U32, LIMIT_U32(dot_product(a, b, 16, false) + c));
TERNARY(v_dot4_i32_i8, I32, LIMIT_I32(dot_product(a, b, 8, true) + c));
TERNARY(v_dot2_i32_i16, I32, LIMIT_I32(dot_product(a, b, 16, true) + c));
VECTOR_WITH(ACCUMULATES, v_dot4c_i32_i8, I32, I32, I32, I32, dot_product(a, b, 8, true) + c);
VECTOR_WITH(ACCUMULATES, v_dot2c_i32_i16, I32, I32, I32, I32, dot_product(a, b, 16, true) + c);

BINARY(v_add_u16, U16, LIMIT_U16(a + b));
BINARY(v_sub_u16, U16, LIMIT_U16((int64_t)a - b));
BINARY(v_subrev_u16, U16, LIMIT_U16((int64_t)b - a));
BINARY(v_mul_lo_u16, U16, (a * b));
TERNARY(v_mad_legacy_u16, U16, LIMIT_U16((int64_t)a *b + c));
TERNARY(v_mad_legacy_i16, I16, LIMIT_I16((int64_t)a *b + c));
VECTOR_WITH(CHOOSES_HALF, v_add_i16, I16, I16, I16, NO, LIMIT_I16(a + b));
VECTOR_WITH(CHOOSES_HALF, v_sub_i16, I16, I16, I16, NO, LIMIT_I16(a - b));
VECTOR_WITH(CHOOSES_HALF, v_mad_u16, U16, U16, U16, U16, LIMIT_U16((int64_t)a *b + c));
VECTOR_WITH(CHOOSES_HALF, v_mad_i16, I16, I16, I16, I16, LIMIT_I16((int64_t)a *b + c));
BINARY(v_cvt_pk_u16_u32, U32, MIN(a, UINT16_MAX) | MIN(b, UINT16_MAX) << 16);
BINARY(v_cvt_pk_i16_i32, I32,
       (uint16_t)MAX(MIN(a, INT16_MAX), INT16_MIN) | (uint32_t)MAX(MIN(b, INT16_MAX), INT16_MIN)
                                                         << 16);

PACKED(v_pk_add_u16, v_add_u16, U16, 2);
PACKED(v_pk_sub_u16, v_sub_u16, U16, 2);
PACKED(v_pk_add_i16, v_add_i16, I16, 2);
PACKED(v_pk_sub_i16, v_sub_i16, I16, 2);
PACKED(v_pk_mul_lo_u16, v_mul_lo_u16, U16, 2);
PACKED(v_pk_mad_u16, v_mad_u16, U16, 3);
PACKED(v_pk_mad_i16, v_mad_i16, I16, 3);
PACKED(v_pk_min_u16, v_min_u16, U16, 2);
PACKED(v_pk_max_u16, v_max_u16, U16, 2);
PACKED(v_pk_min_i16, v_min_i16, I16, 2);
PACKED(v_pk_max_i16, v_max_i16, I16, 2);
PACKED(v_pk_lshlrev_b16, v_lshlrev_b16, U16, 2);
PACKED(v_pk_lshrrev_b16, v_lshrrev_b16, U16, 2);
PACKED(v_pk_ashrrev_i16, v_ashrrev_i16, I16, 2);
