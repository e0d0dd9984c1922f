// The command line.
#pragma once

#include <cmath>

#include "../program.hpp"

namespace gradients {

constexpr const char *kUsage = R"(usage: mpirun -np PES cg [MATRIX] [OPTION...]

Solves A x = b by conjugate gradients, and checks the residual. MATRIX is a Matrix Market file with
a symmetric positive definite A, of at most 100,000,000 rows and 1,000,000,000 entries.

  --poisson N      in place of a file, the Poisson problem on N x N points (default 64)
  --rhs FILE       b, as a Matrix Market file of one column (default 2 + sin i, from i = 0)
  --output FILE    where to save x, in the same form
  --tolerance T    the relative residual to reach (default 1e-8)
  --steps N        the most steps to take (default 10000)
  --workgroups N   workgroups on each PE (default: to suit the matrix and the GPU)
  -h, --help       print this
)";

inline double parse_tolerance(const std::string &text) {
  char *end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end != '\0' || std::isnan(value) || value < 1e-30 || value >= 1)
    throw std::invalid_argument("--tolerance takes a number from 1e-30 to below 1, not '" + text +
                                "'");
  return value;
}

struct Options {
  std::string matrix, rhs, output;
  int poisson = 0, steps = 10000, workgroups = 0; // 0: not given
  double tolerance = 1e-8;

  bool set(const std::string &name, const std::string &value) {
    using example::parse_number;
    if ((name.empty() || name == "--poisson") && (!matrix.empty() || poisson != 0))
      throw std::invalid_argument("give one matrix file or --poisson, and not more");
    if (name.empty() || name == "--rhs" || name == "--output") {
      if (value.empty())
        throw std::invalid_argument((name.empty() ? "MATRIX" : name) + " takes a file name");
      (name.empty() ? matrix : name == "--rhs" ? rhs : output) = value;
    } else if (name == "--poisson") {
      poisson = parse_number(name, value, 10000);
    } else if (name == "--steps") {
      steps = parse_number(name, value, 1000000000);
    } else if (name == "--workgroups") {
      workgroups = parse_number(name, value, 65536);
    } else if (name == "--tolerance") {
      tolerance = parse_tolerance(value);
    } else {
      return false;
    }
    return true;
  }
};

} // namespace gradients
