// The problem: a torch circles once over a cold plate, whose rim is held at zero.
#pragma once

#include <hip/hip_runtime.h>

#include <cmath>
#include <utility>
#include <vector>

namespace heat {

struct Problem {
  int width = 256;
  int height = 256;
  int steps = 1000;
};

// The temperatures of a whole plate, row by row.
struct Plate {
  int width;
  int height;
  std::vector<double> cells;

  [[nodiscard]] double at(int x, int y) const { return cells[static_cast<size_t>(y) * width + x]; }
};

class Torch {
public:
  __host__ __device__ Torch(const Problem &problem, int step) {
    const double angle = 2 * M_PI * step / problem.steps;
    const double radius = 1.5 + 0.03 * fmin(1.0 * problem.width, 1.0 * problem.height);
    x_ = (problem.width - 1) * (0.5 + 0.3 * cos(angle));
    y_ = (problem.height - 1) * (0.5 + 0.3 * sin(angle));
    falloff_ = 1 / (radius * radius);
  }

  __host__ __device__ double heat_at(int x, int y) const {
    const double heat = 1 - falloff_ * ((x - x_) * (x - x_) + (y - y_) * (y - y_));
    return heat > 0 ? heat : 0;
  }

private:
  double x_;
  double y_;
  double falloff_;
};

// One explicit step of the heat equation for a cell, in an array whose rows are `pitch` apart.
__host__ __device__ inline double diffuse(const double *cell, int pitch) {
  constexpr double kDiffusivity = 0.24; // Stable up to 0.25.
  return *cell + kDiffusivity * (cell[-1] + cell[1] + cell[-pitch] + cell[pitch] - 4 * *cell);
}

// The reference answer, from one host thread.
inline Plate solve_serially(const Problem &problem) {
  const int pitch = problem.width + 2;
  std::vector<double> now(static_cast<size_t>(pitch) * (problem.height + 2));
  std::vector<double> next = now;
  for (int step = 0; step < problem.steps; ++step) {
    const Torch torch(problem, step);
    for (int y = 0; y < problem.height; ++y) {
      for (int x = 0; x < problem.width; ++x) {
        const int at = (y + 1) * pitch + x + 1;
        next[at] = diffuse(&now[at], pitch) + torch.heat_at(x, y);
      }
    }
    std::swap(now, next);
  }

  Plate plate{problem.width, problem.height, {}};
  for (int y = 0; y < problem.height; ++y) {
    const double *row = &now[(y + 1) * pitch + 1];
    plate.cells.insert(plate.cells.end(), row, row + problem.width);
  }
  return plate;
}

} // namespace heat
