// Votes inside branches, which see only the lanes that took the branch. NVIDIA has no such form.
#include "harness.hpp"

using namespace harness;

namespace {

using Ballots = std::vector<unsigned long long>;

__global__ void vote_in_branches(unsigned long long *out) {
  out += 2 * threadIdx.x;
  if (threadIdx.x % 3 == 0)
    out[0] = __ballot(1);
  else
    out[0] = __ballot(threadIdx.x % 2 == 0);
  out[1] = __ballot(1);
}

TEST(Divergence, BranchesVoteApartAndThenTogether) {
  const int width = wave_width();
  const auto model = [&](int i) {
    return ballot_of(width, [&](int lane) {
      return i % 2 == 1 || (i / 2 % 3 == 0 ? lane % 3 == 0 : lane % 3 != 0 && lane % 2 == 0);
    });
  };
  const auto launch = [&](auto *out) { vote_in_branches<<<1, width>>>(out); };
  EXPECT_EQ(results_of<unsigned long long>(2 * width, launch),
            tabulate<unsigned long long>(2 * width, model));
}

__global__ void vote_in_loop(unsigned long long *out) {
  for (unsigned round = 0; round <= threadIdx.x; ++round) {
    const unsigned long long remaining = __ballot(1);
    if (threadIdx.x == blockDim.x - 1)
      out[round] = remaining;
  }
  __syncthreads();
}

TEST(Divergence, LanesDropOutOfALoop) {
  EXPECT_EQ(results_of<unsigned long long>(4, [](auto *out) { vote_in_loop<<<1, 4>>>(out); }),
            (Ballots{0b1111, 0b1110, 0b1100, 0b1000}));
}

} // namespace
