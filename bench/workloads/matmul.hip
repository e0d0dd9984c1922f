// The tensor-parallel example's layer, as a graph. BYTES is the size of a PE's 1,024 rows of
// activations. The weights are square, and their columns are split among the PEs.
#include "harness.hpp"

#include "graph.hpp"
#include "matmul/layer.hpp"
#include "matmul/model.hpp"

namespace bench::workload {
namespace {

using namespace matmul;

Shape shape_of(const Request &request, const Job &job) {
  Shape shape;
  const size_t depth = request.bytes / (shape.rows * sizeof(Bfloat16));
  shape.depth = static_cast<int>(std::clamp<size_t>(depth, kStep, kMostDepth) / kStep * kStep);
  if (shape.activations() * sizeof(Bfloat16) != request.bytes)
    refuse(request, "the size is not a multiple of 64 KiB up to 32 MiB");
  shape.columns = (shape.depth + job.pes - 1) / job.pes;
  shape.pes = job.pes;
  return shape;
}

size_t heap_bytes(const Request &request, const Job &job) { return (job.pes + 1) * request.bytes; }

// The same arithmetic with nothing to wait for, so its grid may have the whole device.
__global__ void __launch_bounds__(kThreads, 2) multiply_only(Shape shape, Matrices m, int me) {
  multiply(shape, m, me, nth_tile(shape, me, blockIdx.x));
}

template <class Enqueue> Time time_product(const Job &job, Model &model, Enqueue enqueue) {
  model.load(0);
  const example::Graph step(job.stream, enqueue);
  const double time = time_step(job, [&](int steps) { step.replay(steps); });
  return model.matches_serial_product() ? Time(time) : std::nullopt;
}

// The best number of gatherers depends on the shape, so a user would try a few.
Time time_overlapped(const Request &request, const Job &job, Model &model) {
  Time best = INFINITY;
  for (const int gatherers : {4, 8, 16}) {
    const Layer layer(shape_of(request, job), gatherers, job.stream);
    if (layer.problem() && gatherers == 4)
      refuse(request, layer.problem());
    if (layer.problem())
      break;
    // A wrong result is an empty optional, which compares less than any time.
    best = std::min(best, time_product(job, model, [&] { layer.enqueue(model.matrices()); }));
  }
  return best;
}

Time measure(const Request &request, const Job &job) {
  const Shape shape = shape_of(request, job);
  Model model(shape, job.stream);
  if (!model.fits())
    refuse(request, "the heap is too small");
  if (request.variant.empty())
    return time_overlapped(request, job, model);

  const Matrices m = model.matrices();
  const auto gather = [&] {
    rocshmem_fcollectmem_on_stream(ROCSHMEM_TEAM_WORLD, m.gathered, m.activations, request.bytes,
                                   job.stream);
  };
  const auto multiply_all = [&] {
    multiply_only<<<shape.tiles(), kThreads, 0, job.stream>>>(shape, m, job.pe);
  };
  if (request.variant == "gather_first")
    return time_product(job, model, [&] { gather(), multiply_all(); });
  if (request.variant != "no_gather")
    refuse(request, "the variants are gather_first and no_gather");
  model.load(0);
  gather();
  return time_product(job, model, multiply_all);
}

} // namespace
} // namespace bench::workload

int main(int argc, char **argv) {
  using namespace bench::workload;
  return run(argc, argv, heap_bytes, measure);
}
