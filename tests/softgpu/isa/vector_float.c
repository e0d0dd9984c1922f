/* Vector operations on floating-point numbers, in HIP's mode: they round to nearest, and keep
 * subnormals. Where the hardware approximates, as in a reciprocal, these round correctly. */
#include <tgmath.h>

#include "isa/vector.h"

/* A NaN loses to a number, and -0 is below +0. */
#define LEAST(a, b) (isnan(b) || (a) < (b) || ((a) == (b) && signbit(a)) ? (a) : (b))
#define GREATEST(a, b) (isnan(b) || (a) > (b) || ((a) == (b) && !signbit(a)) ? (a) : (b))

static int exponent_of(double value) {
  int exponent = 0;
  (void)frexp(value, &exponent);
  return isfinite(value) ? exponent : 0;
}

static double mantissa_of(double value) { return ldexp(value, -exponent_of(value)); }

static double median(double a, double b, double c) {
  const double least = LEAST(a, b);
  const double greatest = GREATEST(a, b);
  if (isnan(a) || isnan(b) || isnan(c))
    return LEAST(least, c);
  return c < least ? least : c > greatest ? greatest : c;
}

/* A division is a fixed sequence that ends in v_div_fixup, which is given both operands again. The
 * quotient is computed there, so the steps that only guard its precision have nothing to scale. */
#define EVERY_PRECISION(S, T, BELOW_ONE)                                         \
  BINARY(v_add_##S, T, a + b);                                                   \
  BINARY(v_mul_##S, T, (a * b));                                                 \
  BINARY(v_min_##S, T, LEAST(a, b));                                             \
  BINARY(v_max_##S, T, GREATEST(a, b));                                          \
  VECTOR_WITH(CHOOSES_HALF, v_fma_##S, T, T, T, T, fma(a, b, c));                \
  VECTOR_WITH(CHOOSES_HALF, v_div_fixup_##S, T, T, T, T, c / b);                 \
  UNARY(v_rcp_##S, T, T, 1 / a);                                                 \
  UNARY(v_sqrt_##S, T, T, sqrt(a));                                              \
  UNARY(v_rsq_##S, T, T, 1 / sqrt((double)a));                                   \
  UNARY(v_floor_##S, T, T, floor(a));                                            \
  UNARY(v_ceil_##S, T, T, ceil(a));                                              \
  UNARY(v_trunc_##S, T, T, trunc(a));                                            \
  UNARY(v_rndne_##S, T, T, nearbyint(a));                                        \
  UNARY(v_fract_##S, T, T, a - floor(a) > BELOW_ONE ? BELOW_ONE : a - floor(a)); \
  UNARY(v_frexp_mant_##S, T, T, mantissa_of(a))
EVERY_PRECISION(f16, F16, 0x1.ffcp-1);
EVERY_PRECISION(f32, F32, 0x1.fffffep-1);
EVERY_PRECISION(f64, F64, 0x1.fffffffffffffp-1);

#define SINGLE_AND_DOUBLE(S, T)                                    \
  VECTOR_WITH(WRITES_CARRY, v_div_scale_##S, T, T, T, T, a);       \
  TERNARY(v_div_fmas_##S, T, fma(a, b, c));                        \
  VECTOR_WITH(ACCUMULATES, v_fmac_##S, T, T, T, T, fma(a, b, c));  \
  VECTOR(v_ldexp_##S, T, T, I32, NO, ldexp(a, b));                 \
  UNARY(v_frexp_exp_i32_##S, I32, T, exponent_of(a));              \
  UNARY(v_cvt_##S##_i32, T, I32, (T##_t)a);                        \
  UNARY(v_cvt_##S##_u32, T, U32, (T##_t)a);                        \
  UNARY(v_cvt_i32_##S, I32, T, saturate(a, INT32_MIN, INT32_MAX)); \
  UNARY(v_cvt_u32_##S, U32, T, saturate(a, 0, UINT32_MAX))

static inline int64_t saturate(double value, double least, double most) {
  return (int64_t)(value > most ? most : value < least ? least : isnan(value) ? 0 : value);
}

SINGLE_AND_DOUBLE(f32, F32);
SINGLE_AND_DOUBLE(f64, F64);

/* Angles are in turns. */
#define HALF_AND_SINGLE(S, T)                                                     \
  BINARY(v_sub_##S, T, a - b);                                                    \
  BINARY(v_subrev_##S, T, b - a);                                                 \
  VECTOR_WITH(CHOOSES_HALF, v_min3_##S, T, T, T, T, LEAST(LEAST(a, b), c));       \
  VECTOR_WITH(CHOOSES_HALF, v_max3_##S, T, T, T, T, GREATEST(GREATEST(a, b), c)); \
  VECTOR_WITH(CHOOSES_HALF, v_med3_##S, T, T, T, T, median(a, b, c));             \
  UNARY(v_exp_##S, T, T, exp2(a));                                                \
  UNARY(v_log_##S, T, T, log2(a));                                                \
  UNARY(v_sin_##S, T, T, sin(2 * M_PI * a));                                      \
  UNARY(v_cos_##S, T, T, cos(2 * M_PI * a))
HALF_AND_SINGLE(f16, F16);
HALF_AND_SINGLE(f32, F32);

/* For the reduction of a large angle: 53 bits of 2/pi, from where they matter for that angle. */
static double segment_of_two_over_pi(double angle, unsigned segment) {
  static const uint64_t fraction[48] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
  const int exponent = (int)(f64_bits(angle) >> 52 & 0x7ff);
  const int skipped = (int)(segment % 32) * 53 + MAX(exponent - 1077, 0);
  const unsigned __int128 window =
      (unsigned __int128)fraction[skipped / 64] << 64 | fraction[skipped / 64 + 1];
  const uint64_t bits = (uint64_t)(window << skipped % 64 >> (128 - 53));
  return ldexp((double)bits, -53 - skipped + (exponent >= 1968 ? 128 : 0));
}

VECTOR(v_trig_preop_f64, F64, F64, U32, NO, segment_of_two_over_pi(a, b));
UNARY(v_rcp_iflag_f32, F32, F32, 1 / a);
TERNARY(v_fmamk_f32, F32, fma(a, b, c));
TERNARY(v_fmaak_f32, F32, fma(a, b, c));
BINARY(v_mul_legacy_f32, F32, a == 0 || b == 0 ? 0 : a * b);
TERNARY(v_fma_legacy_f16, F16, fma(a, b, c));
VECTOR(v_ldexp_f16, F16, F16, I16, NO, ldexp(a, b));
UNARY(v_frexp_exp_i16_f16, I16, F16, exponent_of(a));

UNARY(v_cvt_f16_f32, F16, F32, a);
UNARY(v_cvt_f32_f16, F32, F16, a);
UNARY(v_cvt_f32_f64, F32, F64, a);
UNARY(v_cvt_f64_f32, F64, F32, a);
UNARY(v_cvt_f16_i16, F16, I16, a);
UNARY(v_cvt_f16_u16, F16, U16, a);
UNARY(v_cvt_i16_f16, I16, F16, saturate(a, INT16_MIN, INT16_MAX));
UNARY(v_cvt_u16_f16, U16, F16, saturate(a, 0, UINT16_MAX));
UNARY(v_cvt_flr_i32_f32, I32, F32, saturate(floor(a), INT32_MIN, INT32_MAX));
UNARY(v_cvt_rpi_i32_f32, I32, F32, saturate(floor(a + 0.5), INT32_MIN, INT32_MAX));
UNARY(v_cvt_f32_ubyte0, F32, U32, a & 0xff);
UNARY(v_cvt_f32_ubyte1, F32, U32, a >> 8 & 0xff);
UNARY(v_cvt_f32_ubyte2, F32, U32, a >> 16 & 0xff);
UNARY(v_cvt_f32_ubyte3, F32, U32, a >> 24);
VECTOR(v_pack_b32_f16, U32, F16, F16, NO, f16_bits(a) | (uint32_t)f16_bits(b) << 16);

static uint32_t half_towards_zero(float value) {
  const uint16_t nearest = f16_bits(value);
  return nearest - (fabs(f16_from(nearest)) > fabs(value));
}

VECTOR(v_cvt_pkrtz_f16_f32, U32, F32, F32, NO, half_towards_zero(a) | half_towards_zero(b) << 16);

/* The 8-bit floats of gfx942. Their only NaN has the code of -0. */
static float from_8_bits(uint32_t bits, int mantissa_bits) {
  const int field = (int)(bits & 0x7f) >> mantissa_bits;
  const int mantissa = (int)bits % (1 << mantissa_bits) + (field ? 1 << mantissa_bits : 0);
  const float size = ldexpf((float)mantissa, MAX(field, 1) - (64 >> mantissa_bits) - mantissa_bits);
  return bits == 0x80 ? NAN : bits & 0x80 ? -size : size;
}

/* Counts the midpoints that the value has passed. One that overflows becomes NaN. */
static uint32_t to_8_bits(float value, int mantissa_bits) {
  uint32_t code = 0;
  for (; code < 0x80; ++code) {
    const uint32_t in_binade = MIN(code, 0x7eU);
    const float step =
        from_8_bits(in_binade + 1, mantissa_bits) - from_8_bits(in_binade, mantissa_bits);
    const float middle = from_8_bits(code, mantissa_bits) + step / 2;
    if (fabs(value) < middle || (fabs(value) == middle && code % 2 == 0))
      break;
  }
  return code && value < 0 ? code | 0x80 : code;
}

#define EIGHT_BITS(S, M)                                                                       \
  UNARY(v_cvt_f32_##S, F32, U32, from_8_bits(a & 0xff, M));                                    \
  UNARY(v_cvt_pk_f32_##S, U64, U32,                                                            \
        f32_bits(from_8_bits(a & 0xff, M)) | (uint64_t)f32_bits(from_8_bits(a >> 8 & 0xff, M)) \
                                                 << 32);                                       \
  VECTOR_WITH(CHOOSES_HALF, v_cvt_pk_##S##_f32, U16, F32, F32, NO,                             \
              to_8_bits(a, M) | to_8_bits(b, M) << 8)
EIGHT_BITS(fp8, 3);
EIGHT_BITS(bf8, 2);

static double dot_product(uint32_t a, uint32_t b) {
  return f16_from((uint16_t)a) * f16_from((uint16_t)b) + f16_from(a >> 16) * f16_from(b >> 16);
}

VECTOR(v_dot2_f32_f16, F32, U32, U32, F32, dot_product(a, b) + c);
VECTOR_WITH(ACCUMULATES, v_dot2c_f32_f16, F32, U32, U32, F32, dot_product(a, b) + c);

PACKED(v_pk_add_f16, v_add_f16, F16, 2);
PACKED(v_pk_mul_f16, v_mul_f16, F16, 2);
PACKED(v_pk_min_f16, v_min_f16, F16, 2);
PACKED(v_pk_max_f16, v_max_f16, F16, 2);
PACKED(v_pk_fma_f16, v_fma_f16, F16, 3);
PACKED(v_pk_add_f32, v_add_f32, F32, 2);
PACKED(v_pk_mul_f32, v_mul_f32, F32, 2);
PACKED(v_pk_fma_f32, v_fma_f32, F32, 3);

OPCODE(v_fma_mix_f32, run_mixed, .compute = v_fma_f32, .dest = F32);
OPCODE(v_fma_mixlo_f16, run_mixed, .compute = v_fma_f32, .dest = F16);
OPCODE(v_fma_mixhi_f16, run_mixed, .compute = v_fma_f32, .dest = F16, .flags = HIGH_HALF);
