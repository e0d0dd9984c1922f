// The mixture-of-experts example's dispatch plus combine, without its experts, as a graph. BYTES is
// the size of a PE's 128 tokens.
#include "harness.hpp"

#include "graph.hpp"
#include "moe/exchange.hpp"
#include "moe/model.hpp"

namespace bench::workload {
namespace {

moe::Shape shape_of(const Request &request, const Job &job) {
  moe::Shape shape;
  if (request.bytes == 0 || request.bytes % (16 * shape.tokens) != 0 || request.bytes > 1 << 30)
    refuse(request, "the size is not a multiple of 2 KiB up to 1 GiB");
  shape.hidden = static_cast<int>(request.bytes / shape.tokens);
  shape.pes = job.pes;
  return shape;
}

size_t heap_bytes(const Request &request, const Job &job) {
  const moe::Shape shape = shape_of(request, job);
  return (3 * shape.most_rows() + 2 * size_t{1} * shape.choices()) * shape.hidden;
}

Time time_exchange(const Request &request, const Job &job) {
  const moe::Shape shape = shape_of(request, job);
  const moe::Exchange exchange(shape);
  if (!exchange.fits())
    refuse(request, "the heap is too small");
  moe::Model model(shape, job.stream);
  const example::Graph step(job.stream, [&] {
    model.dispatch(exchange);
    model.combine(exchange);
  });

  // The same routing fills the same rows, so the experts need answer only once.
  model.load(0);
  model.dispatch(exchange);
  model.run_experts(exchange);
  CHECK_HIP(
      hipMemsetAsync(exchange.buffers().inputs, 0, shape.most_rows() * shape.hidden, job.stream));
  const double time = time_step(job, [&](int steps) { step.replay(steps); });
  const bool combines_were_right = model.matches_serial_layer();

  // Answering again shows what the timed dispatches delivered.
  rocshmem::rocshmem_sync_all_on_stream(job.stream);
  model.run_experts(exchange);
  model.combine(exchange);
  return model.matches_serial_layer() && combines_were_right ? Time(time) : std::nullopt;
}

Time measure(const Request &request, const Job &job) {
  // An element is one byte on its way out, and two on its way back.
  const size_t tokens = job.pes * request.bytes;
  const size_t choices = moe::Shape().top_k * tokens;
  if (request.variant == "copy") // Of all that travels.
    return time_copy(job, 3 * choices);
  if (request.variant == "least_copy") // It reads and writes no more than any exchange must.
    return time_copy(job, 3 * (choices + tokens) / 2);
  if (!request.variant.empty())
    refuse(request, "the variants are copy and least_copy");
  return time_exchange(request, job);
}

} // namespace
} // namespace bench::workload

int main(int argc, char **argv) {
  using namespace bench::workload;
  return run(argc, argv, heap_bytes, measure);
}
