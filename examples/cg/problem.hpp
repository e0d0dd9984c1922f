// A x = b on the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace gradients {

// With both triangles stored, every index then fits in an int.
constexpr int kMostRows = 100'000'000, kMostEntries = 1'000'000'000;

// A is symmetric, with a positive diagonal. It is stored as compressed rows, in column order.
struct Problem {
  std::vector<int> row_starts{0}, columns;
  std::vector<double> values, b;

  [[nodiscard]] int rows() const { return static_cast<int>(row_starts.size()) - 1; }

  void add(int column, double value) {
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { row_starts.push_back(static_cast<int>(columns.size())); }

  // Scaling its rows and columns by these gives A a unit diagonal: Jacobi's preconditioner.
  [[nodiscard]] std::vector<double> scales() const {
    std::vector<double> scales(rows());
    for (int row = 0; row < rows(); ++row)
      for (int at = row_starts[row]; at < row_starts[row + 1]; ++at)
        if (columns[at] == row)
          scales[row] = 1 / std::sqrt(values[at]);
    return scales;
  }

  // |b - A x| / |b|, with the rows scaled, so that it does not depend on their units.
  [[nodiscard]] double residual(const std::vector<double> &x) const {
    const std::vector<double> scale = scales();
    long double rr = 0, bb = 0;
    for (int row = 0; row < rows(); ++row) {
      const auto square = [&](long double value) {
        return value * scale[row] * value * scale[row];
      };
      long double r = b[row];
      for (int at = row_starts[row]; at < row_starts[row + 1]; ++at)
        r -= static_cast<long double>(values[at]) * x[columns[at]];
      rr += square(r);
      bb += square(b[row]);
    }
    return static_cast<double>(std::sqrt(bb == 0 ? rr : rr / bb));
  }
};

// Irregular, so that it has a part along every eigenvector and an indefinite matrix shows itself.
inline std::vector<double> default_b(int rows) {
  std::vector<double> b(rows);
  for (int row = 0; row < rows; ++row)
    b[row] = 2 + std::sin(row);
  return b;
}

// The five-point Laplacian on a square whose rim is held at zero.
inline Problem poisson(int side) {
  Problem problem;
  for (int row = 0; row < side * side; ++row) {
    if (row >= side)
      problem.add(row - side, -1);
    if (row % side != 0)
      problem.add(row - 1, -1);
    problem.add(row, 4);
    if ((row + 1) % side != 0)
      problem.add(row + 1, -1);
    if (row + side < side * side)
      problem.add(row + side, -1);
    problem.end_row();
  }
  problem.b = default_b(problem.rows());
  return problem;
}

} // namespace gradients
