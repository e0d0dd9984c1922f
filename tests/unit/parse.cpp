// The parsers of the ROCSHMEM_* variables.
#include <gtest/gtest.h>

#include <optional>
#include <random>
#include <string>

extern "C" {
#include "base/parse.h"
}

namespace test::parse {

using Parser = bool(const char *, int64_t *);

std::optional<int64_t> parse(Parser *parser, const std::string &text) {
  int64_t value = -1;
  return parser(text.c_str(), &value) ? std::optional(value) : std::nullopt;
}

bool parse_switch(const char *text, int64_t *group) {
  return rsm_parse_choice(text, "off=0=no|on=1=yes|only", group);
}

std::string typed_carelessly(std::mt19937_64 &random, const std::string &number, std::string unit) {
  const auto blanks = [&] { return std::string(random() % 3, random() % 2 == 0 ? ' ' : '\t'); };
  for (char &letter : unit)
    letter = static_cast<char>(random() % 2 == 0 ? toupper(letter) : letter);
  return blanks() + number + blanks() + unit + blanks();
}

TEST(Parse, SizesInAnyUnitCaseAndSpacing) {
  const char *const quarters[] = {"", ".25", ".5", ".75"};
  const char *const endings[] = {"", "b", "ib"};
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const auto count = static_cast<int64_t>(random() % 40000);
    const int power = i % 4;
    const std::string text =
        typed_carelessly(random, std::to_string(count / 4) + quarters[count % 4],
                         "kmgt"[power] + std::string(endings[random() % 3]));
    ASSERT_EQ(parse(rsm_parse_bytes, text), count << (10 * power + 8)) << text;
  }
}

TEST(Parse, PlainNumbersAreExact) {
  std::mt19937_64 random(2);
  for (int i = 0; i < 5000; ++i) {
    const auto number = static_cast<int64_t>(random() >> (18 + i % 46));
    const std::string text = typed_carelessly(random, std::to_string(number), "");
    ASSERT_EQ(parse(rsm_parse_bytes, text), number) << text;
    ASSERT_EQ(parse(rsm_parse_count, text), number) << text;
  }
  EXPECT_EQ(parse(rsm_parse_count, "010"), 10);
}

TEST(Parse, TimesAreSecondsUnlessTheySayOtherwise) {
  EXPECT_EQ(parse(rsm_parse_milliseconds, "30"), 30000);
  EXPECT_EQ(parse(rsm_parse_milliseconds, ".5"), 500);
  EXPECT_EQ(parse(rsm_parse_milliseconds, "250ms"), 250);
  EXPECT_EQ(parse(rsm_parse_milliseconds, "2 Min"), 120000);
  EXPECT_EQ(parse(rsm_parse_milliseconds, "0"), 0);
  EXPECT_EQ(parse(rsm_parse_milliseconds, "0.0001"), 1) << "0 would mean no limit";
}

TEST(Parse, RefusesWhatIsNotANumberWithAUnit) {
  for (Parser *parser : {rsm_parse_bytes, rsm_parse_milliseconds, rsm_parse_count})
    for (const char *text :
         {"", " ", ".", "+", "-1", "g", "nan", "inf", "1,000", "1 2", "1.2.3", "2gg", "5 x"})
      EXPECT_EQ(parse(parser, text), std::nullopt) << text;
  EXPECT_EQ(parse(rsm_parse_bytes, "1.5"), std::nullopt);
  EXPECT_EQ(parse(rsm_parse_count, "1.5"), std::nullopt);
  EXPECT_EQ(parse(rsm_parse_count, "4k"), std::nullopt);
}

TEST(Parse, HugeNumbersSaturate) {
  for (const char *text : {"9223372036854775808", "18446744073709551617", "16777216T", "1e999"})
    EXPECT_EQ(parse(rsm_parse_bytes, text), INT64_MAX) << text;
}

TEST(Parse, AChoiceIsAWholeWord) {
  EXPECT_EQ(parse(parse_switch, "no"), 0);
  EXPECT_EQ(parse(parse_switch, " ON\t"), 1);
  EXPECT_EQ(parse(parse_switch, "Only"), 2);
  for (const char *text : {"", "o", "onl", "yess", "on=1", "no|on", "o n"})
    EXPECT_EQ(parse(parse_switch, text), std::nullopt) << text;
}

} // namespace test::parse
