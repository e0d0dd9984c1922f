// A mixture-of-experts layer in a graph. The part to reuse is exchange.hpp.
#include "../graph.hpp"
#include "../program.hpp"
#include "exchange.hpp"
#include "model.hpp"

namespace moe {
namespace {

constexpr const char *kUsage = R"(usage: mpirun -np PES moe [OPTION...]

Captures dispatch, experts and combine in a graph. Replays it with new tokens and routing in each
round, and checks every element against a serial layer.

  --tokens N   tokens on each PE (default 128)
  --hidden N   elements of a token, a multiple of 16 (default 7168)
  --experts N  experts of all PEs together (default 256)
  --top-k N    experts that a token chooses (default 8)
  --rounds N   replays (default 4)
  -h, --help   print this
)";

struct Options {
  Shape shape;
  int rounds = 4;

  bool set(const std::string &name, const std::string &value) {
    if (name == "--tokens")
      shape.tokens = example::parse_number(name, value, 32768);
    else if (name == "--hidden")
      shape.hidden = example::parse_multiple(name, value, 16, 65536);
    else if (name == "--experts")
      shape.experts = example::parse_number(name, value, 2048);
    else if (name == "--top-k")
      shape.top_k = example::parse_number(name, value, 64);
    else if (name == "--rounds")
      rounds = example::parse_number(name, value, 1000000);
    else
      return false;
    return true;
  }
};

void check_shape(const Shape &shape) {
  const std::string experts = std::to_string(shape.experts) + " experts";
  if (shape.top_k > shape.experts)
    example::give_up("a token cannot choose " + std::to_string(shape.top_k) + " of " + experts +
                     "; lower --top-k or raise --experts");
  if (dispatch_shared_bytes(shape) > kMostSharedBytes)
    example::give_up("routing " + std::to_string(shape.tokens) + " tokens to " + experts +
                     " needs too much shared memory; lower --tokens or --experts");
}

int count_right_rounds(const Shape &shape, int rounds, hipStream_t stream) {
  const Exchange exchange(shape);
  if (!exchange.fits())
    example::give_up("the buffers do not fit; lower --tokens or raise ROCSHMEM_HEAP_SIZE");
  Model model(shape, stream);
  const example::Graph layer(stream, [&] {
    model.dispatch(exchange);
    model.run_experts(exchange);
    model.combine(exchange);
  });

  int right = 0;
  for (int round = 0; round < rounds; ++round) {
    model.load(round);
    layer.replay();
    right += model.matches_serial_layer();
  }
  return right;
}

} // namespace
} // namespace moe

int main(int argc, char **argv) {
  auto options = example::start_job<moe::Options>(argc, argv, moe::kUsage);
  const int me = rocshmem::rocshmem_my_pe();
  options.shape.pes = rocshmem::rocshmem_n_pes();
  moe::check_shape(options.shape);

  hipStream_t stream = nullptr;
  CHECK_HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  const int right = moe::count_right_rounds(options.shape, options.rounds, stream);
  CHECK_HIP(hipStreamDestroy(stream));
  rocshmem::rocshmem_finalize();
  return report(me, "rounds that match the serial layer", right, options.rounds);
}
