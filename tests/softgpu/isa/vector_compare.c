/* Vector comparisons, which give one bit for each lane. */
#include "isa/vector.h"

#define COMPARE(NAME, S, T, CONDITION) VECTOR(v_cmp_##NAME##_##S, BIT, T, T, NO, CONDITION)

#define ORDERED(S, T)        \
  COMPARE(f, S, T, false);   \
  COMPARE(lt, S, T, a < b);  \
  COMPARE(eq, S, T, a == b); \
  COMPARE(le, S, T, a <= b); \
  COMPARE(gt, S, T, a > b);  \
  COMPARE(ge, S, T, a >= b)

#define INTEGRAL(S, T)       \
  ORDERED(S, T);             \
  COMPARE(ne, S, T, a != b); \
  COMPARE(t, S, T, true)

INTEGRAL(u16, U16);
INTEGRAL(i16, I16);
INTEGRAL(u32, U32);
INTEGRAL(i32, I32);
INTEGRAL(u64, U64);
INTEGRAL(i64, I64);

/* The classes are signalling and quiet NaN, and then the numbers from -infinity upwards. */
static unsigned class_of(uint64_t bits, unsigned width, unsigned fraction_bits) {
  const uint64_t fraction = bits & low_bits(fraction_bits);
  const uint64_t exponent = (bits & low_bits(width - 1)) >> fraction_bits;
  const bool is_special = exponent == low_bits(width - 1 - fraction_bits);
  if (is_special && fraction)
    return (unsigned)(fraction >> (fraction_bits - 1));
  const unsigned magnitude = is_special ? 3 : exponent ? 2 : fraction ? 1 : 0;
  return bits >> (width - 1) ? 5 - magnitude : 6 + magnitude;
}

#define FLOATING(N, FRACTION_BITS)                      \
  ORDERED(f##N, F##N);                                  \
  COMPARE(lg, f##N, F##N, a<b || a> b);                 \
  COMPARE(o, f##N, F##N, !__builtin_isunordered(a, b)); \
  COMPARE(u, f##N, F##N, __builtin_isunordered(a, b));  \
  COMPARE(nge, f##N, F##N, !(a >= b));                  \
  COMPARE(nlg, f##N, F##N, !(a < b || a > b));          \
  COMPARE(ngt, f##N, F##N, !(a > b));                   \
  COMPARE(nle, f##N, F##N, !(a <= b));                  \
  COMPARE(neq, f##N, F##N, a != b);                     \
  COMPARE(nlt, f##N, F##N, !(a < b));                   \
  COMPARE(tru, f##N, F##N, true);                       \
  VECTOR(v_cmp_class_f##N, BIT, F##N, U32, NO,          \
         b >> class_of(GET_U##N(alu->sources[0]), N, FRACTION_BITS) & 1)

FLOATING(16, 10);
FLOATING(32, 23);
FLOATING(64, 52);
