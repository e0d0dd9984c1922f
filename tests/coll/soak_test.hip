// Mixed collectives back to back inside a kernel, on one team and on many at once.
#include "soak.hpp"

#include <rocshmem/detail/team/team_abi.h>

#include <climits>
#include <deque>

#include "stage.hpp"

namespace coll::soak {

// Each group as wide as `widest` runs one job. Narrower calls are made by its first threads.
__global__ void run_jobs(const Job *jobs, Scope widest, unsigned steps) {
  const unsigned lane = threadIdx.x % threads_of(widest);
  const Job job = jobs[(blockIdx.x * blockDim.x + threadIdx.x) / threads_of(widest)];
  for (unsigned number = 0; number < steps; ++number) {
    const Step step(job, number, widest, rocshmem_team_n_pes(job.team),
                    rocshmem_team_my_pe(job.team));
    if (const unsigned wrong = lane < threads_of(step.scope) ? perform(job, step, lane) : 0) {
      atomicAdd(&job.report->wrong_words, wrong);
      atomicMin(&job.report->first_wrong_step, number);
    }
    if (lane == 0)
      job.report->steps_done = number + 1;
    synchronise(widest);
  }
}

// A team with its buffers. Even-numbered ones span the world, the others half of it.
struct Workplace {
  explicit Workplace(unsigned number)
      : team(number % 2 == 0 ? copy_of(Team()) : my_half_of(Team())),
        seed(setting("ROCSHMEM_TEST_SOAK_SEED", 1) * 0x2545f491 + number * 0x632be5ab) {}

  [[nodiscard]] Job job() const {
    const auto cross_over =
        static_cast<unsigned>(rsm_ll_member_bytes(team.size()) / sizeof(uint32_t));
    return {team.handle, seed, cross_over, dest.data(), source.data(), spans.data(), report.data()};
  }

  // Room for a team of any size, since allocations must be equal on all PEs.
  static size_t words() {
    size_t most = 0;
    for (int size = 1; size <= test::n_pes(); ++size)
      most = std::max(most, buffer_words(rsm_ll_member_bytes(size) / sizeof(uint32_t), size));
    return most;
  }

  const Team team;
  const uint32_t seed;
  const test::HeapArray<uint32_t> dest{words()};
  const test::HeapArray<uint32_t> source{words()};
  const test::DeviceArray<size_t> spans{size_t{3} * test::n_pes()};
  const test::DeviceArray<Report> report{std::vector<Report>{{0, 0, UINT_MAX}}};
};

// `launch` starts kernels over the array of jobs that it is given.
template <class Launch> void expect_no_wrong_word(unsigned teams, unsigned steps, Launch launch) {
  std::deque<Workplace> places;
  std::vector<Job> jobs;
  jobs.reserve(teams);
  for (unsigned number = 0; number < teams; ++number)
    jobs.push_back(places.emplace_back(number).job());
  const test::DeviceArray<Job> on_device(jobs);
  launch(on_device.data(), steps);
  test::finish_everywhere();
  for (const Workplace &place : places) {
    const Report report = place.report.read()[0];
    EXPECT_EQ(report.steps_done, steps);
    EXPECT_EQ(report.wrong_words, 0U) << "first in step " << report.first_wrong_step;
  }
}

unsigned steps_of_many_teams() { return test_on_network() ? 40 : 150; }

TEST(Soak, OneTeam) {
  expect_no_wrong_word(1, setting("ROCSHMEM_TEST_SOAK_CALLS", test_on_network() ? 400 : 3000),
                       [](const Job *jobs, unsigned steps) {
                         run_jobs<<<1, 128>>>(jobs, Scope::kWorkgroup, steps);
                       });
}

TEST(Soak, ATeamForEachWave) {
  expect_no_wrong_word(6, steps_of_many_teams(), [](const Job *jobs, unsigned steps) {
    run_jobs<<<2, 3 * test::wave_size()>>>(jobs, Scope::kWave, steps);
  });
}

TEST(Soak, ATeamForEachWorkgroup) {
  expect_no_wrong_word(5, steps_of_many_teams(), [](const Job *jobs, unsigned steps) {
    run_jobs<<<5, 128>>>(jobs, Scope::kWorkgroup, steps);
  });
}

TEST(Soak, ATeamForEachStream) {
  const Stream streams[3];
  expect_no_wrong_word(3, steps_of_many_teams(), [&](const Job *jobs, unsigned steps) {
    for (int i = 0; i < 3; ++i) {
      const int turn = (i + test::my_pe()) % 3;
      run_jobs<<<1, 128, 0, streams[turn]>>>(jobs + turn, Scope::kWorkgroup, steps);
    }
  });
}

} // namespace coll::soak
