// The pipeline, for a grid's large collectives on any memory within a node. Members only push, into
// each other's scratch, so a call of any size needs no more memory than that.
//
// The data is cut into chunks, which are dealt out to channels. A channel is one workgroup on each
// member. It has its own flags and two buffers, and waits only for the same channel on the others.
//
//   the data      | chunk 0 | chunk 1 | chunk 2 | chunk 3 | chunk 4 | ...
//   the channel        0         1         2         0         1
//
//   a channel's   | from member 0 | from member 1 | ... |    for steps 1, 3, 5, ...
//   buffers       | from member 0 | from member 1 | ... |    for steps 2, 4, 6, ...
//
// In each step, a channel stores data in its part of every member's buffer, and then calls
// exchange(): it releases, sets its flag on every member, waits for their flags, and acquires.
//
//   allgather, alltoall   one step for each chunk, after which each member copies its buffer out
//   reduce-scatter        the same, but each member reduces its buffer into its dest
//   allreduce, reduce     two steps: member j gets slice j, reduces it, and sends the result
//   broadcast             the same two steps, in which only the root has operands; or with
//                         two members, an allgather in which only the root has a block
//
// A buffer needs no acknowledgement. A member that has set its flag in step s + 1 has finished with
// the data of step s, and only step s + 2 overwrites that. While some channels wait, others move
// data, which keeps the links busy.
//
// tests/models/pipeline.pml is a model of the protocol.
#pragma once

#include <rocshmem/detail/coll/protocol/offers.hpp>
#include <rocshmem/detail/coll/protocol/parts.hpp>

namespace rocshmem_detail {

// How a call is cut up. All members make the same plan.
struct PipelinePlan {
  unsigned channels; // 0 if the scratch is too small
  unsigned parts;    // in a buffer; the owner's own, if there is one, is the last
  unsigned part_bytes;
  size_t chunk_bytes; // of a block

  // A chunk is cut into `slices` parts.
  RSM_INLINE PipelinePlan(const Terms &terms, int members, size_t bytes, unsigned slices)
      : parts(static_cast<unsigned>(members) - (terms.any_stages_own_part || members == 1 ? 0 : 1)),
        part_bytes(0), chunk_bytes(0) {
    // These count in grains, because a GPU takes long over a division of 64 bits.
    constexpr unsigned kGrain = RSM_SCRATCH_GRAIN;
    constexpr unsigned kLeastForChannel = 8;
    const unsigned room = (terms.scratch_bytes - rsm_scratch_pipeline_offset(terms.scratch_bytes)) /
                          (2 * kGrain * parts);
    const unsigned each =
        divide_up(static_cast<unsigned>(
                      lesser<size_t>(divide_up<size_t>(bytes == 0 ? 1 : bytes, kGrain), INT32_MAX)),
                  slices);
    channels = lesser(lesser<unsigned>(terms.workgroups, divide_up(each, kLeastForChannel)), room);
    if (channels == 0)
      return;
    // The chunks are made equal, so that no channel has one more than the others.
    const unsigned for_channel = divide_up(each, channels);
    part_bytes = divide_up(for_channel, divide_up(for_channel, room / channels)) * kGrain;
    chunk_bytes = size_t{part_bytes} * slices;
  }
};

class Channel {
public:
  RSM_INLINE Channel(Caller caller, const Team &team, const Terms &terms, const PipelinePlan &plan,
                     unsigned index)
      : caller_(caller), team_(team), plan_(plan), members_(member_slabs(team)),
        flags_(rsm_scratch_flags_offset(terms.scratch_bytes) + index * team.pes.size * 8),
        buffers_(rsm_scratch_pipeline_offset(terms.scratch_bytes) +
                 2 * index * plan.parts * plan.part_bytes),
        step_((team.calls() + 1) << 32) {}

  // Where this member's data for the next exchange goes. Its own stays in its own buffer.
  [[nodiscard]] RSM_INLINE char *outgoing(int member) const {
    return members_[member] + buffer(step_) + part(rank(), member);
  }

  // Where the data of the last exchange is.
  [[nodiscard]] RSM_INLINE char *incoming(int member) const {
    return members_[rank()] + buffer(step_ - 1) + part(member, rank());
  }

  // The same addresses for all members at once, with `own` in place of this member's.
  [[nodiscard]] RSM_INLINE Parts all_outgoing(const char *own) const {
    const auto bytes = static_cast<int>(plan_.part_bytes);
    return {members_,      buffer(step_) + (rank() - 1) * bytes, own, 1, 0, -bytes, rank(),
            team_.pes.size};
  }
  [[nodiscard]] RSM_INLINE Parts all_incoming(const char *own) const {
    const auto bytes = static_cast<int>(plan_.part_bytes);
    return {members_ + rank(), buffer(step_ - 1), own, 0, bytes, bytes, rank(), team_.pes.size};
  }

  // A flag holds the call's number in its upper half and the step in its lower. A member is at most
  // one step ahead.
  RSM_INLINE void exchange() {
    ++step_;
    gather_stores<Workgroup>();
    if (static_cast<int>(Workgroup::lane()) < team_.pes.size) {
      platform::release(); // Publishes the data. Pairs with the acquire below, on each member.
      each_other([&](int member) { platform::store_relaxed(flag(member, rank()), step_); });
      each_other([&](int member) {
        const uint64_t *const theirs = flag(rank(), member);
        spin_until(
            caller_, [&] { return platform::load_relaxed(theirs) - step_ <= 1; },
            [&] { return awaiting_member(team_.state, member); });
      });
      platform::acquire();
    }
    Workgroup::sync();
  }

private:
  [[nodiscard]] RSM_INLINE int rank() const { return team_.pes.rank; }

  [[nodiscard]] RSM_INLINE unsigned buffer(uint64_t step) const {
    return buffers_ + static_cast<unsigned>(step % 2) * plan_.parts * plan_.part_bytes;
  }

  [[nodiscard]] RSM_INLINE unsigned part(int sender, int owner) const {
    return (sender == owner ? plan_.parts - 1 : sender - (sender > owner)) * plan_.part_bytes;
  }

  [[nodiscard]] RSM_INLINE uint64_t *flag(int owner, int sender) const {
    return reinterpret_cast<uint64_t *>(platform::as_global(members_[owner]) + flags_) + sender;
  }

  template <class Visit> RSM_INLINE void each_other(Visit visit) const {
    spread_over<Workgroup>(team_.pes.size, [&](int member) RSM_INLINE_LAMBDA {
      if (member != rank())
        visit(member);
    });
  }

  Caller caller_;
  const Team &team_;
  const PipelinePlan &plan_;
  char *const *members_;     // each member's scratch
  unsigned flags_, buffers_; // their offsets in it
  uint64_t step_;
};

// Calls `move(channel, chunk)` for every chunk of a block of `bytes`, in its channel's workgroup.
template <class Move>
RSM_INLINE void each_chunk(Caller caller, const Team &team, const Terms &terms,
                           const PipelinePlan &plan, size_t bytes, Move move) {
  each_part(plan.channels, Grid::launch().may_leave_early, &team.state->next_piece,
            [&](unsigned index) RSM_INLINE_LAMBDA {
              Channel channel(caller, team, terms, plan, index);
              RSM_NO_UNROLL
              for (size_t first = index * plan.chunk_bytes; first < bytes;
                   first += plan.channels * plan.chunk_bytes)
                move(channel, Range{first, lesser(first + plan.chunk_bytes, bytes)});
            });
}

struct PartCopy {
  char *to;
  const char *from;
  size_t bytes;
};

enum class Copying { kToScratch, kSameToScratch, kFromScratch };

// The workgroup makes the copy `describe(member)` for the other members, and if `with_own` for this
// member too. None is longer than a part.
template <class Describe>
RSM_INLINE void copy_parts(const Team &team, const PipelinePlan &plan, Copying copying,
                           bool with_own, Describe describe) {
  const int parts = team.pes.size - (with_own ? 0 : 1);
  PartTable &table = part_table();
  RSM_NO_UNROLL
  for (int first = 0; first < parts; first += PartTable::kMost) {
    const int count = lesser(parts - first, PartTable::kMost);
    bool is_ragged = Workgroup::size() % platform::wave_size() != 0;
    Workgroup::sync(); // Other waves may still read the table.
    spread_over<Workgroup>(count, [&](int index) RSM_INLINE_LAMBDA {
      // Each member starts with a different one, so that all links are busy at once.
      const int next = team.pes.rank + 1 + first + index;
      const PartCopy copy = describe(next < team.pes.size ? next : next - team.pes.size);
      table.to[index] = copy.to;
      table.from[index] = const_cast<char *>(copy.from);
      table.bytes[index] = copy.bytes;
      is_ragged |=
          copy.bytes != 0 && (as_number(copy.to) | as_number(copy.from) | copy.bytes) % 16 != 0;
    });
    if (RSM_RARELY(Workgroup::any(is_ragged)))
      copy_listed_bytes(static_cast<unsigned>(count));
    else
      copy_listed_units(static_cast<unsigned>(count), copying == Copying::kSameToScratch,
                        copying == Copying::kFromScratch ? 0 : team.pes.size - 1 - first,
                        plan.part_bytes);
  }
}

// Sends block `from(j)` to member j, where it lands in that member's `to(rank)`. Both give a Side.
// `longest` is the length of the longest block of any member.
template <class To, class From>
RSM_INLINE void pipeline_blocks(Caller caller, const Team &team, const Terms &terms,
                                const PipelinePlan &plan, size_t longest, Copying sending, To to,
                                From from) {
  const int rank = team.pes.rank;
  each_chunk(
      caller, team, terms, plan, longest, [&](Channel &channel, Range chunk) RSM_INLINE_LAMBDA {
        const auto bytes_of = [&](Side block) {
          return lesser(chunk.end, span_bytes(block)) - lesser(chunk.first, span_bytes(block));
        };
        copy_parts(team, plan, sending, to(rank).origin != from(rank).origin,
                   [&](int member) RSM_INLINE_LAMBDA {
                     return PartCopy{member == rank ? to(rank).origin + chunk.first
                                                    : channel.outgoing(member),
                                     from(member).origin + chunk.first, bytes_of(from(member))};
                   });
        channel.exchange();
        copy_parts(team, plan, Copying::kFromScratch, false, [&](int member) RSM_INLINE_LAMBDA {
          return PartCopy{to(member).origin + chunk.first, channel.incoming(member),
                          bytes_of(to(member))};
        });
      });
}

// Whether the loop of parts.hpp can work on a member's buffers themselves.
template <class Output>
RSM_INLINE bool has_aligned_buffers(const Tile<0> &tile, Descriptor descriptor,
                                    const Output &output) {
  return std::is_same_v<Output, BufferOutput> &&
         (as_number(output.dest) | as_number(tile.source.origin) |
          (descriptor.scatters() ? tile.source.block : 0)) %
                 16 ==
             0;
}

// The reductions, and with kNoArithmetic the broadcast.
template <int kCode, class Output>
RSM_INLINE void pipeline_slices(Caller caller, const Team &team, const Terms &terms,
                                const PipelinePlan &plan, const Tile<0> &tile,
                                Descriptor descriptor, const Output &output) {
  const int rank = team.pes.rank;
  const bool scatters = descriptor.scatters();
  const bool stages = !has_aligned_buffers(tile, descriptor, output);
  each_chunk(
      caller, team, terms, plan, tile.shape.run,
      [&](Channel &channel, Range chunk) RSM_INLINE_LAMBDA {
        const auto first_of = [&](int member) {
          return scatters ? chunk.first
                          : lesser(chunk.first + size_t{plan.part_bytes} * member, chunk.end);
        };
        const auto bytes_of = [&](int member) {
          return lesser<size_t>(plan.part_bytes, chunk.end - first_of(member));
        };
        const auto source_of = [&](int member) {
          return tile.source.origin + (scatters ? member * tile.source.block : 0) +
                 first_of(member);
        };
        if (kCode != kNoArithmetic || rank == descriptor.root)
          copy_parts(team, plan, Copying::kToScratch, stages, [&](int member) RSM_INLINE_LAMBDA {
            return PartCopy{channel.outgoing(member), source_of(member), bytes_of(member)};
          });
        channel.exchange();

        const auto only = [&](const char *address) {
          return Parts::only(team.member_areas, address);
        };
        const char *const operand = stages ? channel.incoming(rank) : source_of(rank);
        const char *const result = !stages    ? output.dest + first_of(rank)
                                   : scatters ? operand
                                              : channel.outgoing(rank);
        combine_parts<kCode>(
            descriptor.reduction,
            !descriptor.has_result_for(rank) ? only(channel.outgoing(descriptor.root))
            : scatters || descriptor.operation == RSM_OP_REDUCE ? only(result)
                                                                : channel.all_outgoing(result),
            kCode != kNoArithmetic
                ? channel.all_incoming(operand)
                : only(rank == descriptor.root ? operand : channel.incoming(descriptor.root)),
            bytes_of(rank), Waves::of_workgroup());

        if (!scatters)
          channel.exchange();
        else if (stages)
          gather_stores<Workgroup>();
        const auto result_bytes = [&](int member) {
          return !scatters || member == rank ? bytes_of(member) : 0;
        };
        if constexpr (!std::is_same_v<Output, BufferOutput>) {
          RSM_NO_UNROLL
          for (int member = 0; member < team.pes.size; ++member)
            output.copy(first_of(member), channel.incoming(member), result_bytes(member),
                        Workgroup::share());
        } else if (output.dest != nullptr && (!scatters || stages)) {
          copy_parts(team, plan, Copying::kFromScratch, stages, [&](int member) RSM_INLINE_LAMBDA {
            return PartCopy{output.dest + first_of(member), channel.incoming(member),
                            result_bytes(member)};
          });
        }
      });
}

} // namespace rocshmem_detail
