// Conjugate gradients on a sparse matrix with rows split over the PEs. kernel.hpp communicates.
#include <chrono>

#include "input.hpp"
#include "options.hpp"
#include "solver.hpp"

namespace gradients {
namespace {

// Collective. Gives every PE the values of PE 0, a piece at a time through the heap.
template <class T> void broadcast(std::vector<T> &values) {
  constexpr size_t kPieceBytes = 1 << 20;
  const auto piece = on_heap<char>(kPieceBytes);
  const auto broadcast_bytes = [&](void *start, size_t bytes) {
    for (size_t done = 0; done < bytes; done += kPieceBytes) {
      char *own = static_cast<char *>(start) + done;
      const size_t length = std::min(kPieceBytes, bytes - done);
      CHECK_HIP(hipMemcpy(piece.get(), own, length, hipMemcpyHostToDevice));
      rocshmem_broadcastmem_on_stream(ROCSHMEM_TEAM_WORLD, piece.get(), piece.get(), length, 0,
                                      nullptr);
      CHECK_HIP(hipMemcpy(own, piece.get(), length, hipMemcpyDeviceToHost));
    }
  };
  size_t count = values.size();
  broadcast_bytes(&count, sizeof count);
  values.resize(count);
  broadcast_bytes(values.data(), count * sizeof(T));
}

// Collective. Only PE 0 does `work`, and all throw if it does.
template <class Work> void on_first_pe(Work work) {
  std::string failure;
  try {
    if (rocshmem_my_pe() == 0)
      work();
  } catch (const std::bad_alloc &) {
    failure = "the problem does not fit in this node's host memory";
  } catch (const std::runtime_error &error) {
    failure = error.what();
  }
  std::vector<char> text(failure.begin(), failure.end());
  broadcast(text);
  if (!text.empty())
    throw std::runtime_error(std::string(text.begin(), text.end()));
}

Problem load(const Options &options) {
  Problem problem;
  on_first_pe([&] {
    problem = !options.matrix.empty() ? read_matrix(options.matrix)
                                      : poisson(options.poisson != 0 ? options.poisson : 64);
    if (!options.rhs.empty())
      problem.b = read_vector(options.rhs, problem.rows());
  });
  broadcast(problem.row_starts);
  broadcast(problem.columns);
  broadcast(problem.values);
  broadcast(problem.b);
  return problem;
}

// One workgroup sums fastest, so more are taken only when each has enough to do.
Grid choose_grid(const Problem &problem, const Options &options) {
  constexpr int kEntriesForAWorkgroup = 16384;
  const int pes = rocshmem_n_pes();
  const int entries = problem.row_starts.back() / pes;
  const int wanted = options.workgroups ? options.workgroups : entries / kEntriesForAWorkgroup + 1;
  int threads = kFewestThreads;
  while (threads < kMostThreads && threads < problem.rows() / pes / wanted)
    threads *= 2;
  const int most = resident_workgroups(threads, nullptr);
  if (options.workgroups > most)
    fail("each PE can run at most ", most,
         " workgroups at once; lower --workgroups or use fewer PEs");
  // Over a network an all-to-all takes two barriers.
  return {std::min(wanted, most), threads, rocshmem_team_n_pes(ROCSHMEM_TEAM_SHARED) == pes};
}

std::string rounded(double value) {
  char text[16];
  std::snprintf(text, sizeof text, "%.2g", value);
  return text;
}

void require_convergence(const Outcome &outcome) {
  if (outcome.ending == Ending::kNotPositiveDefinite)
    fail("the matrix is not positive definite: step ", outcome.steps + 1,
         " found a direction p in which p.Ap is not positive");
  if (outcome.ending == Ending::kOverflow)
    fail("step ", outcome.steps + 1, " overflowed: the matrix is singular, or nearly so");
  if (outcome.ending == Ending::kOutOfSteps)
    fail("no convergence: the residual is ", rounded(outcome.residual), " after ", outcome.steps,
         " steps; raise --steps or --tolerance");
}

void check_solution(const Problem &problem, const std::vector<double> &x, double tolerance) {
  const double residual = problem.residual(x);
  if (!std::isfinite(residual))
    fail("the solution is too large for double precision; scale the right-hand side down");
  if (residual > tolerance)
    fail("no convergence: the true residual stays at ", rounded(residual),
         ", because of rounding or a singular matrix; raise --tolerance");
  std::printf("The true residual is %.2g\n", residual);
}

void run(const Options &options) {
  using Clock = std::chrono::steady_clock;
  const Problem problem = load(options);
  const Grid grid = choose_grid(problem, options);
  const Solver solver(problem, grid, nullptr);

  rocshmem_barrier_all();
  const auto start = Clock::now();
  // The kernel's residual drifts from the true one, so it aims lower.
  solver.launch(options.tolerance / 2, options.steps);
  const Outcome outcome = solver.outcome();
  const std::chrono::duration<double> time = Clock::now() - start;
  require_convergence(outcome);

  on_first_pe([&] {
    std::printf("%d rows and %d entries; PEs: %d, workgroups on each: %d, threads in each: %d\n",
                problem.rows(), problem.row_starts.back(), rocshmem_n_pes(), grid.workgroups,
                grid.threads);
    std::printf("Steps: %d, in %.3g s, with halos by %s\n", outcome.steps, time.count(),
                solver.uses_alltoall() ? "all-to-all" : "puts");
    const std::vector<double> x = solver.solution();
    check_solution(problem, x, options.tolerance);
    std::fflush(stdout);
    if (!options.output.empty())
      write_vector(options.output, x);
  });
}

} // namespace
} // namespace gradients

int main(int argc, char **argv) {
  const auto options = example::start_job<gradients::Options>(argc, argv, gradients::kUsage);
  try {
    gradients::run(options);
  } catch (const std::runtime_error &error) { // Every PE throws alike.
    example::give_up(error.what());
  }
  example::exit_if_refused();
  rocshmem::rocshmem_finalize();
  return EXIT_SUCCESS;
}
