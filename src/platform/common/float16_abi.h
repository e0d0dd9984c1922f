/* Half and bfloat16 conversions for code on a CPU. Both round to nearest, ties to even. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline float rsm_float_from_bits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline uint32_t rsm_float_to_bits(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static inline float rsm_bfloat16_to_float(uint16_t bits) {
  return rsm_float_from_bits((uint32_t)bits << 16);
}

static inline uint16_t rsm_float_to_bfloat16(float value) {
  uint32_t bits = rsm_float_to_bits(value);
  if ((bits & 0x7fffffffU) > 0x7f800000U)
    return 0x7fff;
  return (uint16_t)((bits + 0x7fffU + ((bits >> 16) & 1U)) >> 16);
}

static inline float rsm_half_to_float(uint16_t bits) {
  uint32_t sign = (uint32_t)(bits & 0x8000U) << 16;
  uint32_t magnitude = (uint32_t)(bits & 0x7fffU) << 13;
  if ((bits & 0x7c00U) == 0x7c00U)
    return rsm_float_from_bits(sign | 0x7f800000U | magnitude);
  /* The product moves the exponent's bias from 15 to 127, and normalises a subnormal. */
  return rsm_float_from_bits(sign | rsm_float_to_bits(rsm_float_from_bits(magnitude) * 0x1p112F));
}

static inline uint16_t rsm_float_to_half(float value) {
  uint32_t sign = (rsm_float_to_bits(value) >> 16) & 0x8000U;
  uint32_t magnitude = rsm_float_to_bits(value) & 0x7fffffffU;
  if (magnitude > 0x7f800000U)
    return 0x7fff;
  if (magnitude >= rsm_float_to_bits(65520.0F))
    return (uint16_t)(sign | 0x7c00U);
  /* Floats just above 0.5 are 2^-24 apart, as subnormal halves are, so adding 0.5 rounds. */
  if (magnitude < rsm_float_to_bits(0x1p-14F))
    return (uint16_t)(sign | (rsm_float_to_bits(rsm_float_from_bits(magnitude) + 0.5F) -
                              rsm_float_to_bits(0.5F)));
  return (uint16_t)(sign | ((magnitude - (112U << 23) + 0xfffU + ((magnitude >> 13) & 1U)) >> 13));
}
