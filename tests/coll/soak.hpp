// One step of a soak: a group fills its buffers, makes a random collective call, spoils the source
// at once and checks every word. All members draw the same step from the seed and its number.
#pragma once

#include "delay.hpp"
#include "model.hpp"
#include "support/job.hpp"

namespace coll::soak {

using namespace rocshmem;
using test::Scope;

struct Report {
  unsigned steps_done, wrong_words, first_wrong_step;
};

// What one wave or workgroup works with.
struct Job {
  rocshmem_team_t team;
  uint32_t seed;
  unsigned cross_over;     // In words.
  uint32_t *dest, *source; // Of buffer_words() each.
  size_t *spans;           // Three for each member.
  Report *report;
};

constexpr unsigned kMostSkew = 4;
constexpr uint32_t kPoison = 0xdeadbeef;

inline unsigned setting(const char *variable, unsigned fallback) {
  const char *text = getenv(variable);
  return text ? static_cast<unsigned>(std::stoul(text)) : fallback;
}

inline size_t buffer_words(size_t cross_over, int members) {
  return 2 * cross_over * members + 2 * kMostSkew;
}

__host__ __device__ inline uint32_t hash(uint32_t seed, uint32_t index) {
  uint32_t bits = (seed ^ index) * 0x9e3779b1;
  bits = (bits ^ bits >> 15) * 0x85ebca6b;
  return bits ^ bits >> 13;
}

__device__ inline unsigned threads_of(Scope scope) {
  return scope == Scope::kThread ? 1 : scope == Scope::kWave ? warpSize : blockDim.x;
}

__device__ inline void synchronise(Scope scope) {
  if (scope == Scope::kWorkgroup)
    __syncthreads();
  else if (scope == Scope::kWave)
    rocshmem_detail::platform::wave_sync(warpSize);
}

struct Step {
  __host__ __device__ Step(const Job &job, unsigned number, Scope widest, int members, int rank)
      : seed(hash(job.seed, number)), members(members), rank(rank) {
    unsigned drawn = 0;
    const auto below = [&](unsigned limit) { return hash(~seed, ++drawn) % limit; };
    kind = static_cast<Kind>(below(static_cast<unsigned>(Kind::kRootedReduce) + 1));
    scope = below(16) == 0 ? Scope::kThread : below(6) == 0 ? Scope::kWave : widest;
    // A narrow group takes long over a large call, so it makes few.
    const unsigned rarity = scope == Scope::kThread ? 256 : scope == Scope::kWave ? 32 : 8;
    count = below(rarity) == 0 ? job.cross_over / 2 + below(job.cross_over * 3 / 2)
                               : below(scope == Scope::kThread ? 4 : 40);
    count += kind == Kind::kRootedReduce && count == 0;
    root = static_cast<int>(below(members));
    late_rank = static_cast<int>(below(16 * members));
    delay_ticks = below(20000);
    adds_barrier = below(16) == 0;
    dest = job.dest + below(kMostSkew);
    source = job.source + below(kMostSkew);
    if (below(4) == 0 && kind != Kind::kAlltoallv && kind != Kind::kFcollect)
      source = dest;
  }

  __device__ unsigned source_words() const {
    const bool scatters =
        kind == Kind::kAlltoall || kind == Kind::kAlltoallv || kind == Kind::kReduceScatter;
    return scatters ? members * count : count;
  }

  __device__ unsigned dest_words() const {
    const bool gathers =
        kind == Kind::kAlltoall || kind == Kind::kAlltoallv || kind == Kind::kFcollect;
    return gathers ? members * count : count;
  }

  __device__ uint32_t input(int member, unsigned i) const { return hash(seed, i << 6 | member); }

  __device__ unsigned pair_count(int from, int to) const {
    return hash(seed + 1, from * members + to) % (count + 1);
  }

  __device__ uint32_t sum(unsigned i) const {
    uint32_t total = 0;
    for (int member = 0; member < members; ++member)
      total += input(member, i);
    return total;
  }

  __device__ uint32_t dest_before(unsigned i) const {
    return source == dest && i < source_words() ? input(rank, i) : kPoison;
  }

  __device__ uint32_t dest_after(unsigned i) const {
    if (i >= dest_words())
      return dest_before(i);
    const int block = static_cast<int>(i / count);
    switch (kind) {
    case Kind::kBroadcast: return input(root, i);
    case Kind::kAlltoall: return input(block, rank * count + i % count);
    case Kind::kAlltoallv:
      return i % count < pair_count(block, rank) ? input(block, rank * count + i % count) : kPoison;
    case Kind::kFcollect: return input(block, i % count);
    case Kind::kReduce: return sum(i);
    case Kind::kReduceScatter: return sum(rank * count + i);
    default: return rank == root ? sum(i) : dest_before(i);
    }
  }

  uint32_t seed;
  int members, rank, root;
  Kind kind;
  Scope scope;
  unsigned count;
  int late_rank; // Mostly no member's.
  unsigned delay_ticks;
  bool adds_barrier;
  uint32_t *dest, *source;
};

#define SOAK_CALL(NAME, ...)                   \
  do {                                         \
    if constexpr (kScope == Scope::kThread)    \
      rocshmem_##NAME(__VA_ARGS__);            \
    else if constexpr (kScope == Scope::kWave) \
      rocshmem_##NAME##_wave(__VA_ARGS__);     \
    else                                       \
      rocshmem_##NAME##_wg(__VA_ARGS__);       \
  } while (false)

template <Scope kScope>
__device__ __attribute__((noinline)) void make_call(const Job &job, const Step &step) {
  const int count = static_cast<int>(step.count);
  const size_t *starts = job.spans;
  if (step.adds_barrier)
    SOAK_CALL(ctx_barrier, ROCSHMEM_CTX_DEFAULT, job.team);
  switch (step.kind) {
  case Kind::kBroadcast:
    SOAK_CALL(uint_broadcast, job.team, step.dest, step.source, count, step.root);
    break;
  case Kind::kAlltoall: SOAK_CALL(uint_alltoall, job.team, step.dest, step.source, count); break;
  case Kind::kAlltoallv:
    SOAK_CALL(uint_alltoallv, job.team, step.dest, starts + step.members, starts, step.source,
              starts + 2 * step.members, starts);
    break;
  case Kind::kFcollect: SOAK_CALL(uint_fcollect, job.team, step.dest, step.source, count); break;
  case Kind::kReduce: SOAK_CALL(uint_sum_reduce, job.team, step.dest, step.source, count); break;
  case Kind::kReduceScatter:
    SOAK_CALL(uint_sum_reduce_scatter, job.team, step.dest, step.source, count);
    break;
  case Kind::kRootedReduce:
    SOAK_CALL(tile_sum_reduce, job.team, rocshmem_tensor(step.dest, 1),
              rocshmem_tensor(step.source, 1), rocshmem_coord(0), rocshmem_coord(count), step.root,
              0);
    break;
  }
}

// Returns how many wrong words this thread found.
__device__ inline unsigned perform(const Job &job, const Step &step, unsigned lane) {
  const unsigned lanes = threads_of(step.scope);
  if (step.rank == step.late_rank && lane == 0)
    delay(step.delay_ticks);
  // The word after the destination is a guard. In place, it may be part of the source.
  for (unsigned i = lane; i <= step.dest_words(); i += lanes)
    step.dest[i] = step.dest_before(i);
  for (unsigned i = lane; i < step.source_words(); i += lanes)
    step.source[i] = step.input(step.rank, i);
  for (int peer = lane; peer < step.members; peer += lanes) {
    job.spans[peer] = peer * step.count;
    job.spans[step.members + peer] = step.pair_count(peer, step.rank);
    job.spans[2 * step.members + peer] = step.pair_count(step.rank, peer);
  }
  synchronise(step.scope);

  if (step.scope == Scope::kThread)
    make_call<Scope::kThread>(job, step);
  else if (step.scope == Scope::kWave)
    make_call<Scope::kWave>(job, step);
  else
    make_call<Scope::kWorkgroup>(job, step);

  // Lanes take words in the opposite order now, so each relies on the work of others.
  for (unsigned i = lanes - 1 - lane; step.source != step.dest && i < step.source_words();
       i += lanes)
    step.source[i] = kPoison;
  unsigned wrong = 0;
  for (unsigned i = lanes - 1 - lane; i <= step.dest_words(); i += lanes) {
    wrong += step.dest[i] != step.dest_after(i);
    step.dest[i] = kPoison;
  }
  return wrong;
}

} // namespace coll::soak
