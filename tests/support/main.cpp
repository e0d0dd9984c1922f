#include <mpi.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "devices.h"
#include "job.hpp"
#include "time_limit.hpp"

namespace {

using HostName = std::array<char, 256>;
std::vector<HostName> host_names;

// Through MPI, so that the tests can hold the library's idea of the placement against it.
void learn_hosts() {
  HostName mine{};
  if (const char *posed = getenv("ROCSHMEM_BOOTSTRAP_HOSTID"))
    snprintf(mine.data(), mine.size(), "%s", posed);
  else
    gethostname(mine.data(), mine.size() - 1);
  host_names.assign(test::n_pes(), mine);
  if (test::n_pes() > 1)
    MPI_Allgather(&mine, sizeof mine, MPI_CHAR, host_names.data(), sizeof mine, MPI_CHAR,
                  MPI_COMM_WORLD);
}

// The tests' traffic must have taken the back end that the job was started on.
class BackEndCheck : public testing::Environment {
  const uint64_t commands_of_init_ = test::traffic_of_job().commands;

  void TearDown() override {
    using rocshmem::BackendType;
    if (test::n_pes() == 1)
      return;
    EXPECT_EQ(rocshmem::rocshmem_query_backend_type(), test_on_ro()    ? BackendType::RO_BACKEND
                                                       : test_on_gda() ? BackendType::GDA_BACKEND
                                                                       : BackendType::IPC_BACKEND);
    // The few tests that there was time for may have sent nothing.
    const bool sent = test::traffic_of_job().commands > commands_of_init_;
    EXPECT_TRUE(sent == test_on_network() || (!sent && test::TimeLimit::has_passed))
        << "the tests' traffic took " << (sent ? "the" : "no") << " network";
  }
};

// Stands in for the usual printer on every PE but the first, so that a job's log reads as one.
class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult &result) override {
    if (result.failed())
      fprintf(stderr, "PE %d: %s:%d: %s\n", rocshmem::rocshmem_my_pe(), result.file_name(),
              result.line_number(), result.message());
  }
};

} // namespace

int test::host_of(int pe) {
  return static_cast<int>(std::find(host_names.begin(), host_names.end(), host_names[pe]) -
                          host_names.begin());
}

rsm_traffic test::traffic_of_job() {
  rsm_traffic traffic = rocshmem_internal_traffic();
  if (n_pes() > 1)
    MPI_Allreduce(MPI_IN_PLACE, &traffic, sizeof traffic / sizeof(uint64_t), MPI_UINT64_T, MPI_SUM,
                  MPI_COMM_WORLD);
  return traffic;
}

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  test_choose_device(local_rank());
  rocshmem::rocshmem_init();
  learn_hosts();
  testing::AddGlobalTestEnvironment(new BackEndCheck);
  if (rocshmem::rocshmem_my_pe() != 0) {
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new FailurePrinter);
  }
  test::TimeLimit::install([](bool answer) {
    if (test::n_pes() > 1)
      MPI_Bcast(&answer, sizeof answer, MPI_BYTE, 0, MPI_COMM_WORLD);
    return answer;
  });
  const int status = RUN_ALL_TESTS();
  rocshmem::rocshmem_finalize();
  return testing::UnitTest::GetInstance()->test_to_run_count() > 0 ? status : 1;
}
