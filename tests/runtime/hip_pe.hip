// A PE that also has kernels and MPI.
#include <mpi.h>

#include <rocshmem/rocshmem.hpp>
#include <string>

#include "commands.h"

using namespace rocshmem;

namespace {

enum class Call { kPut, kGet, kP, kG, kFetchAdd, kSignal, kWait, kBarrier };

__device__ long long result;

// One thread makes the calls that have no group form.
__global__ void make_call(Call call, long *word, int pe, long value) {
  __shared__ long local[64];
  if (call == Call::kPut)
    rocshmem_putmem_wg(word, local, value, pe);
  else if (call == Call::kGet)
    rocshmem_getmem_nbi_wave(local, word, value, pe);
  else if (call == Call::kBarrier)
    rocshmem_barrier_all_wg();
  else if (threadIdx.x != 0)
    return;
  else if (call == Call::kP)
    rocshmem_long_p(word, value, pe);
  else if (call == Call::kG)
    result = rocshmem_long_g(word, pe);
  else if (call == Call::kFetchAdd)
    result = rocshmem_long_atomic_fetch_add(word, value, pe);
  else if (call == Call::kSignal)
    rocshmem_signal_add(reinterpret_cast<uint64_t *>(word), value, pe);
  else
    rocshmem_long_wait_until(word, ROCSHMEM_CMP_EQ, value);
  rocshmem_quiet();
}

template <Call kCall> long long start(arguments given) {
  const long value = kCall == Call::kWait ? given.first : given.second;
  make_call<<<1, 32>>>(kCall, static_cast<long *>(target), static_cast<int>(given.first), value);
  return hipGetLastError();
}

template <Call kCall> long long run(arguments given) {
  long long answer = 0;
  if (start<kCall>(given) != hipSuccess ||
      hipMemcpyFromSymbol(&answer, HIP_SYMBOL(result), sizeof answer) != hipSuccess)
    return -1;
  return kCall == Call::kG || kCall == Call::kFetchAdd ? answer : 0;
}

// Each thread waits for a 1 in one of `words` neighbouring words.
__global__ void wait_in_crowd(long *first, unsigned words) {
  rocshmem_long_wait_until(first + threadIdx.x % words, ROCSHMEM_CMP_EQ, 1);
}

// The numbers are the blocks, of 256 threads, and the words.
long long start_crowd(arguments given) {
  wait_in_crowd<<<static_cast<unsigned>(given.first), 256>>>(static_cast<long *>(target),
                                                             static_cast<unsigned>(given.second));
  return hipGetLastError();
}

// Until this file exists, start-up stands still with PE 0 listening.
std::string bcast_gate;

long long hold_bcast(arguments given) {
  bcast_gate = given.path;
  return 0;
}

long long mpi_init(arguments /*given*/) { return MPI_Init(nullptr, nullptr); }
long long mpi_finalize(arguments /*given*/) { return MPI_Finalize(); }

long long mpi_count_ranks(arguments /*given*/) {
  int count = 1;
  MPI_Allreduce(MPI_IN_PLACE, &count, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  return count;
}

// The numbers are MPI_Comm_split's colour and key.
MPI_Comm split(arguments given) {
  MPI_Comm made = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, static_cast<int>(given.first), static_cast<int>(given.second),
                 &made);
  return made;
}

MPI_Comm part = MPI_COMM_NULL;

long long split_off(arguments given) {
  part = split(given);
  return 0;
}

// The program may free its communicator as soon as init returns.
long long init_on_part(arguments /*given*/) {
  rocshmem_init_attr_t attributes{};
  attributes.mpi_comm = &part;
  const int status = rocshmem_init_attr(ROCSHMEM_INIT_WITH_MPI_COMM, &attributes);
  MPI_Comm_free(&part);
  return status;
}

long long init_on_split(arguments given) {
  split_off(given);
  return init_on_part(given);
}

long long old_init_on_split(arguments given) {
  rocshmem_init(split(given));
  return 0;
}

long long old_init_thread(arguments /*given*/) {
  int provided = -1;
  return rocshmem_init_thread(ROCSHMEM_THREAD_MULTIPLE, &provided, MPI_COMM_NULL) == 0 ? provided
                                                                                       : -1;
}

// A command that begins with "start" leaves its kernel running.
const command kCommands[] = {
    {"kernel_putmem_wg", run<Call::kPut>},
    {"kernel_getmem_nbi_wave", run<Call::kGet>},
    {"kernel_long_p", run<Call::kP>},
    {"kernel_long_g", run<Call::kG>},
    {"kernel_long_atomic_fetch_add", run<Call::kFetchAdd>},
    {"kernel_signal_add", run<Call::kSignal>},
    {"start_long_wait_until", start<Call::kWait>},
    {"start_barrier_all_wg", start<Call::kBarrier>},
    {"start_long_g", start<Call::kG>},
    {"start_crowd", start_crowd},
    {"hold_bcast", hold_bcast},
    {"mpi_init", mpi_init},
    {"mpi_finalize", mpi_finalize},
    {"mpi_count_ranks", mpi_count_ranks},
    {"split_off", split_off},
    {"init_on_part", init_on_part},
    {"init_on_split", init_on_split},
    {"old_init_on_split", old_init_on_split},
    {"old_init_thread", old_init_thread},
    {nullptr, nullptr},
};

} // namespace

int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  if (!bcast_gate.empty())
    await_file({0, 0, bcast_gate.c_str()});
  return PMPI_Bcast(buffer, count, type, root, comm);
}

int main(int argc, char **argv) { return run_commands(argc, argv, kCommands); }
