// A tensor-parallel matrix product. The part to reuse is layer.hpp. One of the folders plain/, mma/
// and mfma/ must be on the include path.
#include "../graph.hpp"
#include "../program.hpp"
#include "layer.hpp"
#include "model.hpp"

namespace matmul {
namespace {

constexpr const char *kUsage = R"(usage: mpirun -np PES matmul [OPTION...]

Multiplies all PEs' activations by each PE's weights while it gathers them. Takes new matrices in
each round, and checks the result against a serial product.

  --rows N       rows of the activations on each PE (default 1024)
  --columns N    columns of the weights on each PE (default 512)
  --depth N      terms of each sum, a multiple of 32 (default 4096)
  --gatherers N  workgroups that gather before they multiply (default 4)
  --rounds N     products (default 2)
  -h, --help     print this
)";

struct Options {
  Shape shape;
  int gatherers = 4;
  int rounds = 2;

  bool set(const std::string &name, const std::string &value) {
    if (name == "--rows")
      shape.rows = example::parse_number(name, value, 65536);
    else if (name == "--columns")
      shape.columns = example::parse_number(name, value, 65536);
    else if (name == "--depth")
      shape.depth = example::parse_multiple(name, value, kStep, kMostDepth);
    else if (name == "--gatherers")
      gatherers = example::parse_number(name, value, kTile);
    else if (name == "--rounds")
      rounds = example::parse_number(name, value, 1000000);
    else
      return false;
    return true;
  }
};

int count_right_rounds(const Options &options, hipStream_t stream) {
  const Layer layer(options.shape, options.gatherers, stream);
  if (layer.problem())
    example::give_up(layer.problem());
  Model model(options.shape, stream);
  if (!model.fits())
    example::give_up("the activations do not fit; lower --rows or raise ROCSHMEM_HEAP_SIZE");
  const example::Graph product(stream, [&] { layer.enqueue(model.matrices()); });

  int right = 0;
  for (int round = 0; round < options.rounds; ++round) {
    model.load(round);
    product.replay();
    right += model.matches_serial_product();
  }
  return right;
}

} // namespace
} // namespace matmul

int main(int argc, char **argv) {
  auto options = example::start_job<matmul::Options>(argc, argv, matmul::kUsage);
  const int me = rocshmem::rocshmem_my_pe();
  options.shape.pes = rocshmem::rocshmem_n_pes();
  if (me == 0)
    printf("Multiplying with %s\n", matmul::unit::kName);

  hipStream_t stream = nullptr;
  CHECK_HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  const int right = matmul::count_right_rounds(options, stream);
  CHECK_HIP(hipStreamDestroy(stream));
  example::exit_if_refused();
  rocshmem::rocshmem_finalize();
  return report(me, "rounds that match the serial product", right, options.rounds);
}
