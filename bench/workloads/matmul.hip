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

Time measure(const Request &request, const Job &job) {
  const Shape shape = shape_of(request, job);
  const Layer layer(shape, kDefaultGatherers, job.stream);
  Model model(shape, job.stream);
  if (layer.problem() || !model.fits())
    refuse(request, layer.problem() ? layer.problem() : "the heap is too small");
  model.load(0);

  const Matrices m = model.matrices();
  const auto gather = [&] {
    rocshmem_fcollectmem_on_stream(ROCSHMEM_TEAM_WORLD, m.gathered, m.activations, request.bytes,
                                   job.stream);
  };
  if (request.variant == "no_gather") // The arithmetic alone, which no overlap can beat.
    gather();
  else if (!request.variant.empty() && request.variant != "gather_first")
    refuse(request, "the variants are gather_first and no_gather");

  const example::Graph step(job.stream, [&] {
    if (request.variant.empty())
      return layer.enqueue(m);
    if (request.variant == "gather_first")
      gather();
    multiply_only<<<shape.tiles(), kThreads, 0, job.stream>>>(shape, m, job.pe);
  });
  const double time = time_step(job, [&](int steps) { step.replay(steps); });
  return model.matches_serial_product() ? Time(time) : std::nullopt;
}

} // namespace
} // namespace bench::workload

int main(int argc, char **argv) {
  using namespace bench::workload;
  return run(argc, argv, heap_bytes, measure);
}
