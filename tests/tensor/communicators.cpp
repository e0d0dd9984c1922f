#include <algorithm>

#include "support/network.h"
#include "tensor/null_arguments.h"
#include "tensor/probes.h"
#include "tensor/ranks.hpp"

namespace ranks::communicators {

int ask(wholememory_error_code_t (*query)(int *, wholememory_comm_t), wholememory_comm_t of) {
  int answer = -1;
  EXPECT_OK(query(&answer, of));
  return answer;
}

// Collective. Each rank's `own`, in the order of `on`'s ranks.
std::vector<int> tell_all(wholememory_comm_t on, int own) {
  const int count = ask(wholememory_communicator_get_size, on);
  std::vector<int> all(count);
  for (int i = 0; i < count; ++i)
    all[i] = i;
  const Tensor table(kDistributed, array(count), {}, on);
  void *share = nullptr;
  EXPECT_OK(wholememory_get_local_memory(&share, nullptr, nullptr, table.handle()));
  write(share, &own, sizeof own);
  const Buffer indices(all);
  const Buffer output(all);
  EXPECT_OK(wholememory_gather(table, Tensor(indices.data(), array(count)),
                               Tensor(output.data(), array(count)), nullptr, nullptr));
  write(all.data(), output.data(), all.size() * sizeof own);
  return all;
}

TEST(Communicators, KnowTheirRanksAndNodes) {
  EXPECT_EQ(ask(wholememory_communicator_get_rank, comm), rank);
  EXPECT_EQ(ask(wholememory_communicator_get_size, comm), size);
  const bool one_node = all_mapped() || !test_maps_peers();
  const int local_size = ask(wholememory_communicator_get_local_size, comm);
  EXPECT_EQ(wholememory_is_intranode_communicator(comm), one_node);
  EXPECT_EQ(local_size == size, one_node);
  const std::vector<int> all = tell_all(comm, local_size);
  EXPECT_EQ(std::count(all.begin(), all.end(), local_size) % local_size, 0);
}

TEST(Communicators, TheBarrierWaitsForALateRanksWrite) {
  if (!all_mapped())
    GTEST_SKIP() << "the ranks share no memory";
  const Handle handle({WHOLEMEMORY_MT_CONTINUOUS, WHOLEMEMORY_ML_HOST}, size, 1);
  void *flags = nullptr;
  EXPECT_OK(wholememory_get_global_pointer(&flags, handle));
  usleep(rank == size - 1 ? 20000 : 0);
  static_cast<char *>(flags)[rank] = 1;
  barrier();
  EXPECT_EQ(read(flags, size), Bytes(size, 1));
}

TEST(Communicators, SplitOrdersByKeyThenRankAndLeavesOutTheColorless) {
  const auto color_of = [](int of) {
    return of == 1 ? WHOLEMEMORY_SPILT_NO_COLOR : of % 2 * INT32_MAX;
  };
  const auto key_of = [](int of) { return of == 0 ? INT32_MAX : INT32_MIN; };
  wholememory_comm_t part = comm;
  EXPECT_OK(wholememory_split_communicator(&part, comm, color_of(rank), key_of(rank)));
  if (rank == 1) {
    EXPECT_EQ(part, nullptr);
    return;
  }
  std::vector<int> members;
  for (int other = 1; other <= size; ++other)
    if (color_of(other % size) == color_of(rank))
      members.push_back(other % size);
  EXPECT_EQ(tell_all(part, rank), members);
  EXPECT_OK(wholememory_destroy_communicator(part));
}

TEST(Communicators, OneThatDoesNotFitBlamesNoVariable) {
  wholememory_comm_t made = nullptr;
  probe_memory_is_full = true;
  testing::internal::CaptureStderr();
  EXPECT_CODE(wholememory_split_communicator(&made, comm, 0, 0), COMMUNICATION_ERROR);
  const std::string message = testing::internal::GetCapturedStderr();
  probe_memory_is_full = false;
  EXPECT_NE(message.find("use fewer communicators"), std::string::npos) << message;
  EXPECT_EQ(message.find("ROCSHMEM_"), std::string::npos) << message;
}

TEST(Communicators, SeveralWorkAtOnce) {
  wholememory_comm_t second = connect();
  wholememory_comm_t reversed = nullptr;
  EXPECT_OK(wholememory_split_communicator(&reversed, second, 0, -rank));
  const std::vector<int> forwards = tell_all(comm, rank);
  EXPECT_EQ(tell_all(second, rank), forwards);
  EXPECT_OK(wholememory_destroy_communicator(second));
  EXPECT_EQ(tell_all(reversed, rank), std::vector<int>(forwards.rbegin(), forwards.rend()));
  EXPECT_OK(wholememory_destroy_communicator(reversed));
  EXPECT_CODE(wholememory_destroy_communicator(reversed), INVALID_INPUT);
}

TEST(Communicators, ASplitThatOneRankRefusesFailsOnAll) {
  wholememory_comm_t part = nullptr;
  EXPECT_CODE(wholememory_split_communicator(&part, comm, rank == 0 ? -2 : 0, 0), INVALID_INPUT);
  EXPECT_CODE(wholememory_split_communicator(rank == 0 ? nullptr : &part, comm, 0, 0),
              INVALID_INPUT);
  EXPECT_EQ(part, nullptr);
  EXPECT_OK(wholememory_communicator_barrier(comm));
}

TEST(Communicators, DestroyingOneFreesItsMemoryButNotItsTensors) {
  const int64_t tensors = get_wholememory_tensor_count();
  const int files = probe_shared_mappings();
  {
    wholememory_comm_t other = connect();
    const Tensor survivor(kDistributed, array(100), {}, other);
    for (const Memory memory : usable_memories()) {
      wholememory_handle_t handle = nullptr;
      EXPECT_OK(wholememory_malloc(&handle, 1000, other, memory.type, memory.location, 1));
    }
    EXPECT_GT(probe_shared_mappings(), files);
    EXPECT_OK(wholememory_destroy_communicator(other));
    EXPECT_EQ(probe_shared_mappings(), files);
    EXPECT_EQ(get_wholememory_tensor_count(), tensors + 1);
  }
  EXPECT_EQ(get_wholememory_tensor_count(), tensors);
}

TEST(Communicators, BadRanksAndIdsAreRefused) {
  const wholememory_unique_id_t no_id{};
  wholememory_comm_t made = comm;
  EXPECT_CODE(wholememory_create_communicator(&made, no_id, 0, 0), INVALID_INPUT);
  EXPECT_CODE(wholememory_create_communicator(&made, no_id, -1, 2), INVALID_INPUT);
  EXPECT_CODE(wholememory_create_communicator(&made, no_id, 2, 2), INVALID_INPUT);
  testing::internal::CaptureStderr();
  EXPECT_CODE(wholememory_create_communicator(&made, no_id, 1, 2), COMMUNICATION_ERROR);
  const std::string message = testing::internal::GetCapturedStderr();
  EXPECT_NE(message.find("the unique id is wrong"), std::string::npos) << message;
  EXPECT_EQ(message.find("rocshmem_get_uniqueid"), std::string::npos) << message;
  EXPECT_CODE(wholememory_split_communicator(&made, comm, -2, 0), INVALID_INPUT);
  EXPECT_EQ(made, nullptr);
}

std::string message_of_a_refusal() {
  testing::internal::CaptureStderr();
  size_t each = 0;
  EXPECT_CODE(wholememory_equal_entry_partition_plan(&each, 1, -7), INVALID_INPUT);
  return testing::internal::GetCapturedStderr();
}

TEST(Communicators, FinalizeEndsThemAllAndInitStartsAgain) {
  EXPECT_CODE(wholememory_init(0), LOGIC_ERROR);
  EXPECT_EQ(message_of_a_refusal(), "");
  wholememory_handle_t handle = nullptr;
  EXPECT_OK(wholememory_malloc(&handle, 8, comm, kDistributed.type, kDistributed.location, 1));
  EXPECT_OK(wholememory_finalize());
  EXPECT_OK(wholememory_finalize());
  EXPECT_CODE(wholememory_free(handle), INVALID_INPUT);
  EXPECT_CODE(wholememory_destroy_communicator(comm), INVALID_INPUT);
  EXPECT_CODE(wholememory_create_communicator(&comm, {}, 0, 1), LOGIC_ERROR);

  EXPECT_OK(wholememory_init(0));
  EXPECT_NE(message_of_a_refusal().find("partition_plan: world_size is -7"), std::string::npos);
  EXPECT_OK(wholememory_finalize());
  EXPECT_OK(wholememory_init(0, LEVEL_FATAL));
  comm = connect();
  EXPECT_EQ(tell_all(comm, 5), std::vector<int>(size, 5));
}

TEST(Errors, EveryCallRefusesNull) {
  EXPECT_STREQ(first_call_that_takes_null(comm, Tensor(usable_memories()[0], array(size))), "");
}

wholememory_error_code_t pass_on(wholememory_error_code_t code, int *evaluations) {
  WHOLEMEMORY_RETURN_ON_FAIL((++*evaluations, code));
  return WHOLEMEMORY_NOT_IMPLEMENTED;
}

TEST(Errors, ReturnOnFailEvaluatesOnceAndSaysWhere) {
  int evaluations = 0;
  testing::internal::CaptureStderr();
  EXPECT_CODE(pass_on(WHOLEMEMORY_SUCCESS, &evaluations), NOT_IMPLEMENTED);
  EXPECT_CODE(pass_on(WHOLEMEMORY_SYSTEM_ERROR, &evaluations), SYSTEM_ERROR);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("communicators.cpp:"), std::string::npos);
  EXPECT_EQ(evaluations, 2);
}

} // namespace ranks::communicators
