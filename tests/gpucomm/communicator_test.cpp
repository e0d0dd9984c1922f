// Forming, keeping and leaving communicators.
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "handles.hpp"

namespace test {
namespace {

TEST(Communicators, SeveralLiveAtOnceAndAreFreedInAnyOrder) {
  const int rank = test_rank();
  const int ranks = test_ranks();
  const Context context = new_context();
  const Context other = new_context();
  Comm comms[] = {join(context), join(context, ranks, ranks - 1 - rank),
                  join(other, (ranks + 1) / 2, rank % 2 == 0 ? rank / 2 : ranks)};
  int reversed = -1;
  EXPECT_OK(gpucomm_get_rank(comms[1], &reversed));
  EXPECT_EQ(reversed, ranks - 1 - rank);
  EXPECT_EQ(gpucomm_context(comms[1]), context.get());
  for (int round = 0; round < 2; ++round)
    for (const Comm &comm : comms)
      if (comm)
        expect_usable(comm);
  for (int i = 0; i < 3; ++i)
    comms[(rank + i) % 3].reset();
}

TEST(Communicators, LiveBesideTheDefaultWorld) {
  const Context context = new_context();
  const Comm before = join(context);
  EXPECT_EQ(test_start_job(), 0);
  const Comm during = join(context);
  expect_usable(before);
  expect_usable(during);
  test_end_job();
  expect_usable(during);
}

size_t open_files() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

TEST(Communicators, ComeAndGoWithoutLeaking) {
  const Context context = new_context();
  size_t files = 0;
  for (int round = 0; round < 4; ++round) {
    expect_usable(join(context));
    files = round == 0 ? open_files() : files;
  }
  EXPECT_LT(open_files(), files + 3);
}

TEST(Communicators, AFailedJoinGivesNullAndMayBeRetried) {
  const Context context = new_context();
  const gpucommCliqueId id = share_id(context);
  const auto status_of = [&](gpucontext *with, gpucommCliqueId at, int ranks, int rank) {
    auto *comm = reinterpret_cast<gpucomm *>(&at);
    const int status = gpucomm_new(&comm, with, at, ranks, rank);
    EXPECT_EQ(comm, nullptr);
    return status;
  };
  EXPECT_EQ(status_of(nullptr, id, 1, 0), GA_VALUE_ERROR);
  EXPECT_EQ(status_of(context, id, 0, 0), GA_COMM_ERROR);
  EXPECT_EQ(status_of(context, id, 2, -1), GA_COMM_ERROR);
  EXPECT_EQ(status_of(context, id, 2, 2), GA_COMM_ERROR);
  EXPECT_EQ(status_of(context, gpucommCliqueId{}, 2, 0), GA_COMM_ERROR);
  EXPECT_NE(std::strstr(gpucomm_error(context), "rank 0 of 2"), nullptr);
  if (test_ranks() > 1) {
    EXPECT_EQ(status_of(context, id, test_ranks(), std::max(test_rank(), 1)),
              GA_COMM_ERROR); // A rank twice.
  }

  const Comm comm = join(context);
  expect_usable(comm);
  gpucommCliqueId fresh{};
  EXPECT_OK(gpucomm_gen_clique_id(context, &fresh));
  EXPECT_NE(std::memcmp(&fresh, &id, sizeof id), 0);
  int number = 0;
  for (const int status :
       {gpucomm_new(nullptr, context, id, 1, 0), gpucomm_gen_clique_id(context, nullptr),
        gpucomm_gen_clique_id(nullptr, &fresh), gpucomm_get_rank(nullptr, &number),
        gpucomm_get_rank(comm, nullptr), gpucomm_get_count(nullptr, &number),
        gpucomm_get_count(comm, nullptr)})
    EXPECT_EQ(status, GA_VALUE_ERROR);
  gpucomm_free(nullptr);
}

// Rank 0 leaves with its sum still pending. The others read theirs only once it has gone.
template <bool kFrees> int leave_early() {
  constexpr size_t kCount = 1 << 16;
  // Static, so that what is left on purpose counts as no leak.
  static gpucontext *context = new_context().release();
  static gpucomm *comm = join(context).release();
  static gpudata *buffer = upload(context, std::vector(kCount, 1)).release();
  pid_t leaver = getpid();
  test_broadcast(&leaver, sizeof leaver, 0);
  EXPECT_OK(gpucomm_all_reduce(buffer, 0, buffer, 0, kCount, GA_INT, GA_SUM, comm));
  if (test_rank() == 0 && kFrees) {
    gpucomm_free(comm);
  } else if (test_rank() == 0) {
    EXPECT_OK(gpudata_sync(buffer));
  } else {
    while (kill(leaver, 0) == 0)
      usleep(10000);
    usleep(100000); // Time for the watchdog to hear of it.
    EXPECT_EQ(download<int>(buffer), std::vector(kCount, test_ranks()));
    if (test_rank() == 1)
      gpucomm_free(comm);
  }
  return testing::Test::HasFailure();
}

// These fork their own ranks, so they run in a process that has used no device.
TEST(Leaving, AfterFreeDoesNotHarmTheOthers) {
  EXPECT_EQ(test_fork_ranks(3, leave_early<true>), 0);
}
TEST(Leaving, WithoutFreeDoesNotHarmTheOthers) {
  EXPECT_EQ(test_fork_ranks(3, leave_early<false>), 0);
}

} // namespace
} // namespace test
