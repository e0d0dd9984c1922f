// An assertion on a message's text.
#pragma once

#include <gtest/gtest.h>
#include <regex.h>

#include <string>

namespace test {

inline testing::AssertionResult matches(const char *text, const std::string &pattern) {
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    return testing::AssertionFailure() << "bad pattern " << pattern;
  const bool found = regexec(&compiled, text, 0, nullptr, 0) == 0;
  regfree(&compiled);
  return testing::AssertionResult(found) << '"' << text << "\" against \"" << pattern << '"';
}

} // namespace test
