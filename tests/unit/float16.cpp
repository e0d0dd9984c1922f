// The half and bfloat16 conversions, for every 16-bit value and round every rounding boundary.
#include <gtest/gtest.h>

#include <cmath>

#include "platform/common/float16_abi.h"

namespace test::float16 {

constexpr unsigned kSign = 0x8000;

struct Format {
  int fraction_bits;
  float (*to_float)(uint16_t);
  uint16_t (*from_float)(float);

  [[nodiscard]] unsigned infinity() const { return (kSign - 1) >> fraction_bits << fraction_bits; }

  // From the definition. Infinity's bits give the next power of two, which rounding aims at.
  [[nodiscard]] double magnitude(unsigned bits) const {
    const int bias = (1 << (14 - fraction_bits)) - 1;
    const int exponent = static_cast<int>(bits >> fraction_bits);
    const unsigned one = 1U << fraction_bits;
    return std::ldexp(bits % one + (exponent == 0 ? 0 : one),
                      std::max(exponent, 1) - bias - fraction_bits);
  }
};

constexpr Format kHalf{10, rsm_half_to_float, rsm_float_to_half};
constexpr Format kBfloat16{7, rsm_bfloat16_to_float, rsm_float_to_bfloat16};

void check_widening(const Format &format) {
  for (unsigned bits = 0; bits <= UINT16_MAX; ++bits) {
    const unsigned magnitude = bits % kSign;
    const float wide = format.to_float(bits);
    if (magnitude > format.infinity()) {
      ASSERT_TRUE(std::isnan(wide)) << bits;
      continue;
    }
    ASSERT_EQ(std::fabs(wide),
              magnitude == format.infinity() ? INFINITY : format.magnitude(magnitude))
        << bits;
    ASSERT_EQ(std::signbit(wide), bits >= kSign) << bits;
    ASSERT_EQ(format.from_float(wide), bits);
  }
}

void check_rounding(const Format &format) {
  for (const unsigned sign : {0U, kSign})
    for (unsigned below = 0; below < format.infinity(); ++below) {
      const float direction = sign == 0 ? INFINITY : -INFINITY;
      const auto tie = static_cast<float>(
          std::copysign((format.magnitude(below) + format.magnitude(below + 1)) / 2, direction));
      ASSERT_EQ(format.from_float(std::nextafter(tie, 0.0F)), sign + below);
      ASSERT_EQ(format.from_float(tie), sign + below + below % 2);
      ASSERT_EQ(format.from_float(std::nextafter(tie, direction)), sign + below + 1);
    }
}

void check_extremes(const Format &format) {
  EXPECT_EQ(format.from_float(std::numeric_limits<float>::max()), format.infinity());
  EXPECT_EQ(format.from_float(-std::numeric_limits<float>::denorm_min()), kSign);
  for (const uint32_t nan : {0x7f800001U, 0x7fc00000U, 0x7fffffffU, 0xff800001U, 0xffffffffU})
    EXPECT_GT(format.from_float(rsm_float_from_bits(nan)) % kSign, format.infinity()) << nan;
}

TEST(Half, EveryValueWidensExactlyAndComesBack) { check_widening(kHalf); }
TEST(Half, RoundsToTheNearestAndTiesToEven) { check_rounding(kHalf); }
TEST(Half, ExtremesSaturateAndNansStayNans) { check_extremes(kHalf); }
TEST(Bfloat16, EveryValueWidensExactlyAndComesBack) { check_widening(kBfloat16); }
TEST(Bfloat16, RoundsToTheNearestAndTiesToEven) { check_rounding(kBfloat16); }
TEST(Bfloat16, ExtremesSaturateAndNansStayNans) { check_extremes(kBfloat16); }

} // namespace test::float16
