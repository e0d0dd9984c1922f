// One step of the conjugate-gradient example, on the largest Poisson problem whose vectors fit in
// BYTES. Each library gets the best of the same grids.
#include "harness.hpp"

#include "cg/solver.hpp"

namespace bench::workload {
namespace {

using namespace gradients;

// A step's least reads and writes: the matrix, r, p and q in turn(); x, p, q and r in advance().
size_t traffic(const Problem &problem) {
  return problem.values.size() * (sizeof(double) + sizeof(int)) +
         problem.rows() * (sizeof(int) + 11 * sizeof(double));
}

// For each workgroup size: one row for each thread, or as many workgroups as are resident. And
// where that is few, one workgroup, with each way to exchange halos.
std::vector<Grid> grids(const Problem &problem, const Job &job) {
  const int rows = (problem.rows() + job.pes - 1) / job.pes;
  std::vector<Grid> grids;
  for (int threads = kMostThreads; threads >= kFewestThreads; threads /= 2) {
    const int filled = (rows + threads - 1) / threads;
    if (filled > 1)
      grids.push_back({std::min(filled, resident_workgroups(threads, job.stream)), threads, false});
    if (filled <= 16)
      grids.insert(grids.end(), {{1, threads, false}, {1, threads, true}});
  }
  return grids;
}

// Far from convergence, the kernel's residual is the true one only if all halos and sums are right.
bool is_right(const Problem &problem, const Solver &solver, const Job &job) {
  solver.launch(0, 8);
  const Outcome outcome = solver.outcome();
  const bool right = job.pe != 0 || std::abs(problem.residual(solver.solution()) -
                                             outcome.residual) < 1e-9 * outcome.residual;
  MPI_Barrier(MPI_COMM_WORLD);
  return right;
}

Time measure(const Request &request, const Job &job) {
  if (request.bytes < 1024 || request.bytes > kMostRows * sizeof(double))
    refuse(request, "BYTES must be from 1 KiB to 800 MB");
  const int side = static_cast<int>(std::sqrt(static_cast<double>(request.bytes) / sizeof(double)));
  const int longest_solve = 12 * side; // A longer one would drive the residual to zero, and stop.
  const Problem problem = poisson(side);
  if (request.variant == "copy")
    return time_copy(job, traffic(problem) / 2);

  double best = INFINITY;
  bool right = true;
  for (const Grid grid : grids(problem, job)) {
    const Solver solver(problem, grid, job.stream);
    const double time = time_step(job, [&](int steps) {
      for (; steps > 0; steps -= longest_solve)
        solver.launch(0, std::min(steps, longest_solve));
    });
    right &= solver.outcome().ending == Ending::kOutOfSteps;
    right &= is_right(problem, solver, job);
    best = std::min(best, time);
  }
  return right ? Time(best) : std::nullopt;
}

size_t heap_bytes(const Request &request, const Job &job) { return 3 * request.bytes / job.pes; }

} // namespace
} // namespace bench::workload

int main(int argc, char **argv) {
  using namespace bench::workload;
  return run(argc, argv, heap_bytes, measure);
}
