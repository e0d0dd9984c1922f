// `tensor_tests N` forks N ranks that know of no launcher and no rocSHMEM job. With no number, the
// ranks are the PEs of one, which stays up beside the communicators.
#include <rocshmem/rocshmem.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

#include "tensor/ranks.hpp"

namespace ranks {

wholememory_comm_t comm;
int rank, size;
bool beside_rocshmem;

namespace {

// From rank 0 to each forked rank.
struct Pipe {
  int ends[2];
};
std::vector<Pipe> pipes;

void share_through_pipes(wholememory_unique_id_t &id) {
  for (int other = 1; rank == 0 && other < size; ++other)
    EXPECT_TRUE(::write(pipes[other].ends[1], &id, sizeof id) == sizeof id);
  EXPECT_TRUE(rank == 0 || ::read(pipes[rank].ends[0], &id, sizeof id) == sizeof id);
}

void share_through_heap(wholememory_unique_id_t &id) {
  void *const place = rocshmem_malloc(sizeof id);
  write(place, &id, sizeof id);
  rocshmem_barrier_all();
  rocshmem_getmem(&id, place, sizeof id, 0);
  rocshmem_free(place);
}

class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult &result) override {
    if (result.failed())
      fprintf(stderr, "rank %d: %s:%d: %s\n", rank, result.file_name(), result.line_number(),
              result.message());
  }
};

int run_tests() {
  testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
  if (rank != 0) {
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new FailurePrinter);
  }
  if (wholememory_init(0, LEVEL_FATAL) != WHOLEMEMORY_SUCCESS || (comm = connect()) == nullptr)
    return 1;
  const int status = RUN_ALL_TESTS();
  return testing::UnitTest::GetInstance()->test_to_run_count() > 0 ? status : 1;
}

// These ranks exit with their communicator alive, which must hang nobody.
int run_forked() {
  pipes.resize(size);
  for (Pipe &each : pipes)
    if (pipe(each.ends) != 0)
      return 1;
  for (rank = 0; rank < size; ++rank)
    if (fork() == 0)
      return prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 ? 1 : run_tests();
  int succeeded = 0;
  for (int status = 0; wait(&status) > 0;)
    succeeded += status == 0;
  return succeeded == size ? 0 : 1;
}

} // namespace

wholememory_comm_t connect() {
  wholememory_unique_id_t id;
  EXPECT_OK(wholememory_create_unique_id(&id)); // All but rank 0's are never used.
  (beside_rocshmem ? share_through_heap : share_through_pipes)(id);
  wholememory_comm_t made = nullptr;
  EXPECT_OK(wholememory_create_communicator(&made, id, rank, size));
  return made;
}

} // namespace ranks

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  if (argc > 1) {
    ranks::size = atoi(argv[1]);
    return ranks::run_forked();
  }
  rocshmem_init();
  ranks::beside_rocshmem = true;
  ranks::rank = rocshmem_my_pe();
  ranks::size = rocshmem_n_pes();
  const int status = ranks::run_tests();
  wholememory_finalize();
  rocshmem_finalize();
  return status;
}
