// Makes a problem of files, and refuses a matrix that is plainly not symmetric positive definite.
#pragma once

#include "matrix_market.hpp"

namespace gradients {

// Zero, on line 0, if the file does not give it.
inline Entry find_entry(const std::vector<Entry> &entries, int row, int column) {
  const Entry absent{row, column, 0, 0};
  const auto found = std::lower_bound(entries.begin(), entries.end(), absent);
  return found == entries.end() || absent < *found ? absent : *found;
}

// The square roots of the diagonal, which must be positive.
inline std::vector<double> diagonal_roots(const MatrixFile &file,
                                          const std::vector<Entry> &entries) {
  std::vector<double> roots;
  for (int row = 0; row < file.rows; ++row) {
    const Entry entry = find_entry(entries, row, row);
    if (entry.value <= 0)
      file.reject_line(entry.line != 0 ? entry.line : file.size_line,
                       "the matrix is not positive definite: diagonal ", entry);
    roots.push_back(std::sqrt(entry.value));
  }
  return roots;
}

inline Problem read_matrix(const std::string &path) {
  constexpr double kRounding = 1e-12; // by which a program's two triangles may differ
  MatrixFile file(path);
  if (file.rows != file.columns)
    file.reject("the matrix is ", file.rows, " x ", file.columns, ", but it must be square");
  const std::vector<Entry> entries = file.read_entries();
  const std::vector<double> roots = diagonal_roots(file, entries);

  Problem problem;
  for (const Entry &entry : entries) {
    const double bound = roots[entry.row] * roots[entry.column];
    const Entry mirror = find_entry(entries, entry.column, entry.row);
    if (std::abs(entry.value - mirror.value) > kRounding * bound)
      file.reject_line(entry.line, "the matrix is not symmetric: ", entry, ", but ", mirror);
    if (entry.row > entry.column && std::abs(entry.value) >= bound)
      file.reject_line(entry.line, "the matrix is not positive definite: ", entry,
                       ", where the diagonal allows a magnitude below ", bound);
    if (entry.row > problem.rows())
      problem.end_row();
    problem.add(entry.column, entry.value);
  }
  problem.end_row();
  problem.b = default_b(problem.rows());
  return problem;
}

inline std::vector<double> read_vector(const std::string &path, int rows) {
  MatrixFile file(path);
  if (std::minmax(file.rows, file.columns) != std::minmax(1, rows))
    file.reject("the right-hand side is ", file.rows, " x ", file.columns, ", but it must be ",
                rows, " x 1");
  std::vector<double> values(rows);
  for (const Entry &entry : file.read_entries())
    values[entry.row + entry.column] = entry.value; // One of the two is 0.
  return values;
}

} // namespace gradients
