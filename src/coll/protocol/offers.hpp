// The exchange of offers, in which grids that have entered the direct protocol agree on the terms
// of the pipeline instead. A team's first exchange also opens its scratch (team/scratch_abi.h).
//
// Each member stores three words in every member's rsm_signature_slots:
//
//   | its slab, its workgroups, and a flag | a value that the call chooses | checksum |
//
// The checksum includes the call's number, and so shows that all three words have arrived. They
// stay valid until the receiver leaves the direct protocol.
#pragma once

#include <rocshmem/detail/coll/protocol/direct.hpp>
#include <rocshmem/detail/team/scratch_abi.h>

namespace rocshmem_detail {

struct Offer {
  uint32_t slab_distance; // from the member's team area, in kAreaAlignment; 0 if it has no slab
  uint16_t workgroups;
  bool has_small_slab;
  bool stages_own_part; // Its own data must pass through its scratch too.

  static RSM_INLINE Offer of_grid(bool stages) {
    return {0, static_cast<uint16_t>(lesser<unsigned>(Grid::workgroups(), RSM_MOST_CHANNELS)),
            false, stages};
  }

  [[nodiscard]] RSM_INLINE unsigned slab_bytes(const rsm_device_world *world) const {
    const unsigned full = world->scratch.full_slab_bytes;
    return slab_distance == 0 ? 0 : has_small_slab ? full / RSM_SMALL_SLABS : full;
  }

  [[nodiscard]] RSM_INLINE uint64_t digest() const {
    return mix(UINT64_MAX, bit_cast<uint64_t>(*this));
  }
};

constexpr size_t kAreaAlignment = 256;

// What all members make of the offers.
struct Terms {
  uint64_t highest_value;
  unsigned scratch_bytes; // 0 if some member has none
  uint16_t workgroups;    // the fewest of any member
  bool values_match, any_stages_own_part;
};

RSM_INLINE uint32_t owner_of(const rsm_device_world *world, const rsm_device_team *team) {
  return static_cast<uint32_t>(team - world->teams + 1);
}

// These two give the number of a slab, or the pool's number of slabs if there is none.
RSM_INLINE unsigned find_slab(const rsm_device_world *world, uint32_t owner) {
  unsigned slab = 0;
  while (slab < world->scratch.slabs &&
         platform::load_relaxed(&world->scratch.owners[slab]) != owner)
    ++slab;
  return slab;
}

RSM_INLINE unsigned take_slab(rsm_device_world *world, uint32_t owner) {
  rsm_scratch_pool &pool = world->scratch;
  unsigned slab = find_slab(world, owner);
  if (slab < pool.slabs)
    return slab;
  for (slab = 0; slab < pool.slabs; ++slab)
    if (platform::compare_exchange(&pool.owners[slab], 0U, owner) == 0)
      break;
  return slab;
}

RSM_INLINE void give_slab_back(rsm_device_world *world, const rsm_device_team *team) {
  if (const unsigned slab = find_slab(world, owner_of(world, team)); slab < world->scratch.slabs)
    platform::store_relaxed(&world->scratch.owners[slab], 0U);
}

// Zeroes all the flags in the team's slab, and fills in the offer's slab. A team that spans nodes
// has none in its LL buffers. It zeroes the flags of a small slab's layout too, which it takes if
// another member has such a slab.
template <class Group>
RSM_INLINE void open_slab(rsm_device_world *world, const rsm_device_team *team, Offer &offer) {
  const rsm_scratch_pool &pool = world->scratch;
  const auto slab = static_cast<unsigned>(
      Group::from_first_lane(Group::lane() == 0 ? take_slab(world, owner_of(world, team)) : 0));
  if (slab == pool.slabs)
    return;
  char *const start = pool.start + rsm_slab_offset(pool.full_slab_bytes, slab);
  auto *const words = platform::as_global(reinterpret_cast<uint64_t *>(start));
  const unsigned small = pool.full_slab_bytes / RSM_SMALL_SLABS;
  RSM_NO_UNROLL
  for (auto bytes = static_cast<unsigned>(rsm_slab_bytes(pool.full_slab_bytes, slab)); bytes != 0;
       bytes = team->nodes > 1 && bytes != small ? small : 0) {
    const unsigned first = team->nodes > 1 ? rsm_scratch_flags_offset(bytes) / sizeof *words : 0;
    RSM_NO_UNROLL
    for (unsigned i = first + 2 * Group::lane();
         i < rsm_scratch_pipeline_offset(bytes) / sizeof *words; i += 2 * Group::size())
      platform::store_pair(&words[i], 0, 0);
  }
  offer.slab_distance = static_cast<uint32_t>((start - own_area(*team)) / kAreaAlignment);
  offer.has_small_slab = slab >= RSM_FULL_SLABS;
  gather_stores<Group>();
  platform::release(); // Publishes the zeros. Pairs with each member's acquire of this offer.
}

RSM_INLINE unsigned offer_offset(const rsm_device_team *team, int member) {
  return rsm_signature_slots_offset(team->pes.size, member) +
         static_cast<unsigned>(offsetof(rsm_signature_slots, offer));
}

RSM_INLINE const uint64_t *offer_from(const rsm_device_team *team, int member) {
  return reinterpret_cast<const uint64_t *>(own_area(*team) + offer_offset(team, member));
}

template <class Group> RSM_INLINE void find_member_slabs(const rsm_device_team *team) {
  spread_over<Group>(team->pes.size, [&](int member) {
    const auto offer = bit_cast<Offer>(platform::load_relaxed(offer_from(team, member)));
    member_slabs(*team)[member] = team->member_areas[member] + offer.slab_distance * kAreaAlignment;
  });
}

RSM_INLINE uint64_t offer_checksum(const rsm_device_team *team, uint64_t offer, uint64_t value) {
  return mix(mix(mix(0, rsm_ended_calls(team) + 1), offer), value);
}

// Waits for all members' offers. Every lane reads them all, several at once.
RSM_INLINE Terms await_offers(Caller caller, const rsm_device_team *team, uint64_t own_value) {
  constexpr int kAtOnce = 4;
  Terms terms{0, caller.world->scratch.full_slab_bytes, UINT16_MAX, true, false};
  RSM_NO_UNROLL
  for (int first = 0; first < team->pes.size; first += kAtOnce) {
    uint64_t words[kAtOnce][3];
    int missing = 0;
    const auto member = [&](int i) { return lesser(first + i, team->pes.size - 1); };
    const auto arrived = [&] {
      RSM_UNROLL
      for (int i = 0; i < 3 * kAtOnce; ++i)
        words[i / 3][i % 3] = platform::load_relaxed(&offer_from(team, member(i / 3))[i % 3]);
      missing = -1;
      RSM_UNROLL
      for (int i = 0; i < kAtOnce; ++i)
        if (words[i][2] != offer_checksum(team, words[i][0], words[i][1]))
          missing = member(i);
      return missing < 0;
    };
    spin_until(caller, arrived, [&] { return awaiting_member(team, missing); });
    RSM_UNROLL
    for (const auto &its : words) {
      const auto offer = bit_cast<Offer>(its[0]);
      terms.scratch_bytes = lesser(terms.scratch_bytes, offer.slab_bytes(caller.world));
      terms.workgroups = lesser(terms.workgroups, offer.workgroups);
      terms.any_stages_own_part |= offer.stages_own_part;
      terms.values_match &= its[1] == own_value;
      terms.highest_value = its[1] > terms.highest_value ? its[1] : terms.highest_value;
    }
  }
  return terms;
}

// Every lane of the grid calls this, once all members have entered the direct protocol. If the
// terms have scratch, the caller must use the pipeline, and the last workgroup must call
// keep_scratch().
template <bool kMayBeUnmapped>
RSM_OUT_OF_LINE Terms exchange_offers(Caller caller, rsm_device_team *team, bool is_open,
                                      Offer offer, uint64_t value) {
  const bool opens = !is_open && team->nodes == 1;
  if (Grid::workgroup() == 0) {
    if (opens)
      open_slab<Workgroup>(caller.world, team, offer);
    const auto word = bit_cast<uint64_t>(offer);
    RSM_NO_UNROLL
    for (auto item = static_cast<int>(Grid::lane()); item < 3 * team->pes.size;
         item += static_cast<int>(Grid::size()))
      route::FlagsOn<kMayBeUnmapped>(caller, *team, item / 3,
                                     offer_offset(team, team->pes.rank) + item % 3 * 8)
          .store(item % 3 == 0   ? word
                 : item % 3 == 1 ? value
                                 : offer_checksum(team, word, value));
  }
  Terms terms = await_offers(caller, team, value);
  if (!opens) {
    terms.scratch_bytes = team->nodes == 1 ? team->scratch.bytes : 0;
    return terms;
  }
  platform::acquire(); // Pairs with the release in open_slab().
  if (!rsm_scratch_is_usable(terms.scratch_bytes, team->pes.size)) {
    // A workgroup that starts after this store finds no scratch either, and so acts as this one.
    if (Grid::share().lane == 0) {
      team->scratch.opened_at = rsm_ended_calls(team);
      give_slab_back(caller.world, team);
    }
    terms.scratch_bytes = 0;
    return terms;
  }
  // Every workgroup writes the same table, so that none has to wait for another.
  find_member_slabs<Workgroup>(team);
  gather_stores<Workgroup>();
  return terms;
}

// Records newly opened scratch, after the call that opened it has ended.
RSM_INLINE void keep_scratch(rsm_device_team *team, const Terms &terms) {
  if (Grid::lane() == 0)
    team->scratch = {rsm_ended_calls(team) - 1, terms.scratch_bytes};
}

} // namespace rocshmem_detail
