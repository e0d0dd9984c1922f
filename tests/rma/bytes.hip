// putmem, getmem and putmem_signal: every alignment, the lengths at which a copy changes its
// method, and every kind of local memory.
#include "transfers.hpp"

namespace test::bytes {

__device__ __attribute__((noinline)) void move_bytes(rocshmem_ctx_t ctx, const Call &call,
                                                     void *dest, const void *source) {
  constexpr Sample kSample;
  switch (call_number(call.verb, call.form)) { CONTIGUOUS_CASES(ALL_FORMS, putmem, getmem) }
}

void move_bytes_on_host(rocshmem_ctx_t ctx, const Call &call) {
  constexpr Sample kSample;
  void *dest = call.dest;
  const void *source = call.source;
  switch (call_number(call.verb, call.form)) { CONTIGUOUS_CASES(THREAD_FORMS, putmem, getmem) }
}

struct Direct {
  __device__ static void make(rocshmem_ctx_t ctx, const Call &call) {
    if (takes_part(scope_of(call.form)))
      move_bytes(ctx, call, call.dest, call.source);
  }
};

// Passes the data through `stage`. After a blocking call the group uses the stage at once, with no
// barrier of its own: a put's source must be free by then, and a get's data in place.
__device__ void move_through(char *stage, rocshmem_ctx_t ctx, const Call &call) {
  const Scope scope = scope_of(call.form);
  const bool member = takes_part(scope);
  const bool get = is_get(call.verb);
  // The group's first thread or its last, since either may be the first to leave the call.
  const bool is_first =
      thread_in_block() % (scope == Scope::kWave ? warpSize : block_threads()) == 0;
  const bool leader = scope == Scope::kThread || call.count % 2 == 0 ? takes_part(Scope::kThread)
                                                                     : member && is_first;
  stage += get ? call.dest_skew : call.source_skew;
  for (size_t i = 0; leader && !get && i < call.count; ++i)
    stage[i] = call.source[i];
  __syncthreads();
  if (member)
    move_bytes(ctx, call, get ? stage : call.dest, get ? call.source : stage);
  if (is_nbi(call.verb))
    quiet_block(ctx);
  for (size_t i = call.count; leader && i-- > 0;) {
    if (get)
      call.dest[i] = stage[i];
    stage[i] = 0;
  }
  __syncthreads();
}

constexpr size_t kSharedBytes = 40000;
constexpr size_t kStackBytes = 1500;

struct ThroughShared {
  __device__ static void make(rocshmem_ctx_t ctx, const Call &call) {
    __shared__ uint4 stage[kSharedBytes / 16 + 2];
    move_through(reinterpret_cast<char *>(stage), ctx, call);
  }
};

struct ThroughStack {
  __device__ static void make(rocshmem_ctx_t ctx, const Call &call) {
    uint4 stage[kStackBytes / 16 + 2];
    move_through(reinterpret_cast<char *>(stage), ctx, call);
  }
};

// Lengths round those at which `lanes` lanes have each moved a whole number of 16-byte words.
std::vector<size_t> edge_lengths(size_t lanes) {
  std::vector<size_t> lengths;
  for (const size_t words : {1, 2, 4, 8, 9, 16})
    for (const int offset : {-16, -1, 0, 1, 15, 17})
      lengths.push_back(words * lanes * 16 + offset);
  return lengths;
}

Transfer random_transfer(Dice &dice, Scope scope, size_t bytes) {
  return {dice.pick(kByteVerbs), static_cast<int>(scope) + dice.below(2) * kContextThreadForm,
          bytes, static_cast<size_t>(dice.below(16)), static_cast<size_t>(dice.below(16))};
}

std::vector<Transfer> random_transfers(size_t count, size_t most_bytes,
                                       const std::vector<Scope> &scopes) {
  Dice dice(most_bytes);
  std::vector<Transfer> transfers;
  for (size_t i = 0; i < count; ++i) {
    const size_t bytes = dice.below(i % 2 == 0 ? 40 : most_bytes + 1);
    transfers.push_back(random_transfer(dice, dice.pick(scopes), bytes));
  }
  return transfers;
}

const std::vector<Scope> kScopes = {Scope::kThread, Scope::kWave, Scope::kWorkgroup};

TEST(Bytes, EveryFormMovesEveryShortLength) {
  Dice dice(1);
  std::vector<Transfer> transfers;
  for (const Verb verb : kByteVerbs)
    for (int form = 0; form < kForms; ++form)
      for (size_t bytes = 0; bytes <= 49; ++bytes) {
        const size_t skew = dice.below(16);
        transfers.push_back({verb, form, bytes, skew, dice.one_in(2) ? skew : dice.below(16)});
      }
  check_in_kernel<Direct>(transfers, Place::kHeap, dim3(5, 3, 7));
}

TEST(Bytes, EveryPairOfAlignments) {
  Dice dice(2);
  std::vector<Transfer> transfers;
  for (int form = 0; form < 3; ++form)
    for (const Verb verb : {kPut, kGet})
      for (size_t skews = 0; skews < 16 * 16; ++skews)
        for (const size_t least : {1, 1100})
          transfers.push_back({verb, form, least + dice.below(48), skews / 16, skews % 16});
  check_in_kernel<Direct>(transfers, Place::kHeap, 64);
}

TEST(Bytes, LengthsRoundABatchInEveryBlockShape) {
  Dice dice(3);
  for (const dim3 block : kBlockShapes) {
    const size_t threads = threads_of(block);
    const size_t lanes[] = {1, (threads - 1) % wave_size() + 1, threads};
    std::vector<Transfer> transfers;
    for (const Scope scope : kScopes)
      for (const size_t bytes : edge_lengths(lanes[static_cast<int>(scope)])) {
        Transfer transfer = random_transfer(dice, scope, bytes);
        transfers.push_back(transfer);
        transfer.dest_skew = transfer.source_skew = 0;
        transfers.push_back(transfer);
      }
    check_in_kernel<Direct>(transfers, Place::kHeap, block);
  }
}

TEST(Bytes, Large) {
  std::vector<Transfer> transfers;
  for (const Verb verb : {kPut, kGetNbi}) {
    transfers.push_back({verb, 0, 70001, 3, 9});
    transfers.push_back({verb, 1, 300007, 8, 8});
    transfers.push_back({verb, 2, 1 << 20, 0, 0});
    transfers.push_back({verb, 5, (1 << 20) + 5, 13, 2});
  }
  check_in_kernel<Direct>(transfers, Place::kHeap, 256);
}

TEST(Bytes, LocalSideOffTheHeap) {
  for (const Place place : {Place::kDevice, Place::kPinned})
    check_in_kernel<Direct>(random_transfers(200, 5000, kScopes), place, 96);
}

// More than any staging or bounce buffer holds.
TEST(Bytes, SeveralMebibytesOffTheHeap) {
  constexpr size_t kBytes = (5 << 20) + 77;
  check_in_kernel<Direct>({{kPutNbi, 2, kBytes, 3, 9},
                           {kGetNbi, 2, kBytes, 5, 0},
                           {kPutSignal, 1, kBytes, 0, 0},
                           {kGet, 1, kBytes, 8, 8}},
                          Place::kDevice, 128);
  for (const Place place : {Place::kDevice, Place::kPageable})
    check_on_host({{kPut, kThreadForm, kBytes, 1, 6}, {kGetNbi, kThreadForm, kBytes, 6, 1}}, place,
                  move_bytes_on_host);
}

TEST(Bytes, LocalSideInSharedMemory) {
  for (const dim3 block : {dim3(128), dim3(5, 3, 7)})
    check_in_kernel<ThroughShared>(random_transfers(200, 5000, kScopes), Place::kDevice, block);
  check_in_kernel<ThroughShared>(random_transfers(24, kSharedBytes, kScopes), Place::kDevice, 96);
}

TEST(Bytes, LocalSideOnTheStack) {
  check_in_kernel<ThroughStack>(random_transfers(200, kStackBytes, {Scope::kThread}),
                                Place::kDevice, 3);
}

TEST(Bytes, OnTheHostFromEveryKindOfMemory) {
  std::vector<Transfer> transfers = random_transfers(60, 5000, {Scope::kThread});
  for (const Verb verb : kByteVerbs)
    for (const size_t bytes : {0, 300007})
      transfers.push_back({verb, kThreadForm, bytes, 1, 6});
  for (const Place place : {Place::kHeap, Place::kDevice, Place::kPinned, Place::kPageable})
    check_on_host(transfers, place, move_bytes_on_host);
}

// In place of moving anything, notes the size of each unit that it is given.
struct NotesUnits : rocshmem_detail::Copy {
  unsigned *sizes;

  __device__ NotesUnits shifted(ptrdiff_t dest, ptrdiff_t source) const {
    return {Copy::shifted(dest, source), sizes};
  }
  template <class Unit, int kLoads, class Cursor>
  __device__ void move(Cursor &, Cursor &, rocshmem_detail::Used) const {
    *sizes |= sizeof(rocshmem_detail::Held<Unit>);
  }
};

__global__ void note_units(char *buffer, unsigned *sizes) {
  for (unsigned element = 2; element <= 8; element *= 2)
    for (size_t count = 1; count < 100; ++count)
      for (unsigned skew = 0; skew < 16; skew += element)
        rocshmem_detail::move_buffer(NotesUnits{{buffer + element, buffer + skew}, sizes + element},
                                     count * element, {0, 1});
}

// A program may poll a word that a put brings.
TEST(Bytes, AnAlignedElementIsNeverCut) {
  const DeviceArray<char> buffer(1024);
  const DeviceArray<unsigned> sizes(9);
  note_units<<<1, 1>>>(buffer.data(), sizes.data());
  for (unsigned element = 2; element <= 8; element *= 2)
    EXPECT_EQ(sizes.read()[element] & (2 * element - 1), element);
}

} // namespace test::bytes
