// 2-D heat diffusion on a grid of PEs. The communication is in kernels.hpp.
#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>

#include "../support.h"
#include "kernels.hpp"
#include "options.hpp"
#include "png.hpp"
#include "terminal.hpp"

namespace heat {
namespace {

using Clock = std::chrono::steady_clock;
using example::give_up;

Layout layout_for(const Options &options) {
  const Problem &problem = options.problem;
  const auto layout = choose_layout(problem, rocshmem_n_pes(), options.workgroups);
  if (!layout)
    give_up("a plate of " + std::to_string(problem.width) + " x " + std::to_string(problem.height) +
            " cells is too small for a grid of " + std::to_string(rocshmem_n_pes()) +
            " PEs; raise --size or use fewer PEs");
  return *layout;
}

// The kernel counts its steps in pinned host memory, which the host can read meanwhile.
void follow_kernel(const Layout &layout, const volatile int *steps_done) {
  std::printf("%d x %d cells on %d x %d PEs, %d workgroup%s each\n", layout.problem.width,
              layout.problem.height, layout.pe_columns, layout.pe_rows, layout.workgroups,
              layout.workgroups == 1 ? "" : "s");
  const auto start = Clock::now();
  Progress progress(layout.problem.steps);
  while (hipStreamQuery(nullptr) == hipErrorNotReady) {
    progress.show(*steps_done);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  CHECK_HIP(hipDeviceSynchronize());
  progress.show(*steps_done);
  std::printf("Solved in %.3f s\n", std::chrono::duration<double>(Clock::now() - start).count());
}

void run_steps(Layout layout, Symmetric heap) {
  int *steps_done = nullptr;
  CHECK_HIP(hipHostMalloc(&steps_done, sizeof *steps_done, hipHostMallocCoherent));
  *steps_done = 0;

  // Workgroups wait for each other, so all must run at once. This launch refuses too big a grid.
  void *arguments[] = {&layout, &heap, &steps_done};
  if (rocshmem_collective_launch(solve, layout.workgroups, dim3(32, 8), arguments, 0, nullptr) != 0)
    give_up("cannot run that many workgroups at once; lower --workgroups");
  if (rocshmem_my_pe() == 0)
    follow_kernel(layout, steps_done);
  CHECK_HIP(hipDeviceSynchronize());
  CHECK_HIP(hipHostFree(steps_done));
}

Plate gather_plate(const Layout &layout, const Symmetric &heap) {
  Plate plate{layout.problem.width, layout.problem.height, {}};
  plate.cells.resize(static_cast<size_t>(plate.width) * plate.height);
  const size_t bytes = plate.cells.size() * sizeof(double);
  double *on_device = nullptr;
  CHECK_HIP(hipMalloc(&on_device, bytes));
  gather<<<dim3(layout.pe_columns, layout.patch_rows()), 256>>>(layout, heap, on_device);
  CHECK_HIP(hipGetLastError());
  CHECK_HIP(hipMemcpy(plate.cells.data(), on_device, bytes, hipMemcpyDeviceToHost));
  CHECK_HIP(hipFree(on_device));
  return plate;
}

// Collective. Only PE 0 gets the answer.
std::optional<Plate> solve_in_parallel(const Layout &layout) {
  const Symmetric heap{
      static_cast<double *>(rocshmem_calloc(2 * layout.cells_per_pe(), sizeof(double))),
      static_cast<uint64_t *>(rocshmem_calloc(layout.workgroups * kSides, sizeof(uint64_t)))};
  if (!heap.cells || !heap.arrived)
    give_up("the plate does not fit; lower --size or raise ROCSHMEM_HEAP_SIZE");

  run_steps(layout, heap);
  rocshmem_barrier_all();
  std::optional<Plate> plate;
  if (rocshmem_my_pe() == 0)
    plate = gather_plate(layout, heap);
  rocshmem_free(heap.arrived);
  rocshmem_free(heap.cells);
  return plate;
}

// A GPU may round a little differently from the host; a halo one step late differs far more.
bool matches_serial_solve(const Plate &plate, const Problem &problem) {
  const Plate wanted = solve_serially(problem);
  const double tolerance = 1e-10 * *std::max_element(wanted.cells.begin(), wanted.cells.end());
  double largest = 0;
  for (int y = 0; y < plate.height; ++y) {
    for (int x = 0; x < plate.width; ++x) {
      const double difference = std::fabs(plate.at(x, y) - wanted.at(x, y));
      if (!(difference <= tolerance)) {
        std::fprintf(stderr, "heat: cell (%d, %d) is %.12g, but the serial solve gives %.12g\n", x,
                     y, plate.at(x, y), wanted.at(x, y));
        return false;
      }
      largest = std::max(largest, difference);
    }
  }
  std::printf("The result matches the serial solve (largest difference %.2g)\n", largest);
  return true;
}

bool present(const Plate &plate, const Options &options) {
  const bool color_suits = output_is_terminal() && !std::getenv("NO_COLOR");
  draw(plate, options.color == Color::kAuto ? color_suits : options.color == Color::kAlways);
  const bool saved = save_png(plate, options.image);
  if (saved)
    std::printf("Saved %s\n", options.image.c_str());
  else
    std::fprintf(stderr, "heat: cannot save %s: %s\n", options.image.c_str(), std::strerror(errno));
  std::fflush(stdout);
  return matches_serial_solve(plate, options.problem) && saved;
}

} // namespace
} // namespace heat

int main(int argc, char **argv) {
  const auto options = example::start_job<heat::Options>(argc, argv, heat::kUsage);
  const std::optional<heat::Plate> plate = heat::solve_in_parallel(heat::layout_for(options));
  example::exit_if_refused();
  rocshmem::rocshmem_finalize();
  return !plate || heat::present(*plate, options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
