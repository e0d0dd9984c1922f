// How a multinode call is cut into channels, rounds and pieces, and where it stages them.
// multinode_channel.hpp explains those words. All members make the same plan.
#pragma once

#include <rocshmem/detail/coll/multinode_abi.h>
#include <rocshmem/detail/team/scratch_abi.h>

#include <rocshmem/detail/coll/arguments.hpp>

namespace rocshmem_detail {

// A call's Tile and signature as plain data, so that one compiled copy of the protocol serves every
// shape.
struct MultinodeArgs {
  Symmetric symmetric; // the dest, as other members name it
  char *dest, *source;
  ptrdiff_t dest_block, source_block;
  rsm_shape strides;
  Signature signature; // An alltoallv gives the length of the longest block of any member.
  uint64_t dest_digest;
  const Blocks *dest_blocks = nullptr, *source_blocks = nullptr; // only in an alltoallv
  bool is_grid = false; // All workgroups of a grid make the call.

  template <int kLevels>
  RSM_INLINE MultinodeArgs(const Buffers &found, const Tile<kLevels> &tile, Descriptor descriptor)
      : symmetric(found.dest), dest(tile.dest.origin), source(tile.source.origin),
        dest_block(tile.dest.block), source_block(tile.source.block),
        strides(shape_as_data(tile.shape, Direction::kPut)),
        signature(signature_of(tile, descriptor)), dest_digest(found.dest_digest) {}

  // For buffers that are not symmetric.
  RSM_INLINE MultinodeArgs(const rsm_device_world *world, const Tile<0> &tile,
                           Descriptor descriptor)
      : MultinodeArgs(Buffers({&world->areas, &world->areas}, tile), tile, descriptor) {}

  [[nodiscard]] RSM_INLINE int operation() const { return signature.descriptor.operation; }
  [[nodiscard]] RSM_INLINE bool is_contiguous() const { return signature.bytes == strides.run; }

  // The block of `member`, if that side has one for each, from its byte number `first` on.
  [[nodiscard]] RSM_INLINE View view(int side, int member, size_t first) const {
    const bool is_dest = side == RSM_DEST;
    if (const Blocks *blocks = is_dest ? dest_blocks : source_blocks)
      return {blocks->side(member).origin + first};
    if ((rsm_blocks_of(operation()) & (is_dest ? RSM_DEST_BLOCKS : RSM_SOURCE_BLOCKS)) == 0)
      member = 0;
    char *const origin = is_dest ? dest + member * dest_block : source + member * source_block;
    return is_contiguous() ? View{origin + first} : View{origin, &strides, side, first};
  }

  // How much of `piece` that block has.
  [[nodiscard]] RSM_INLINE size_t bytes_in(int side, int member, Range piece) const {
    const Blocks *blocks = side == RSM_DEST ? dest_blocks : source_blocks;
    const size_t bytes = blocks != nullptr ? blocks->bytes(member) : signature.bytes;
    return lesser(piece.end, bytes) - lesser(piece.first, bytes);
  }
};

// What the handshake of a call has settled.
enum MultinodeMode {
  kUndecided,
  kEager,  // The call has one round, which runs beside the handshake.
  kStaged, // Results pass through the staging memory.
  kDirect, // Results land in the dests, which are one symmetric address.
  kMixed,  // As kStaged, but the members' memories or scopes differ, so there is one channel.
};

struct MultinodePlan {
  static constexpr unsigned kUnit = 16; // Pieces are multiples of this.
  static constexpr unsigned kLargestPiece = 512 << 10;

  MultinodeMode mode;
  bool reduces;
  bool is_flat;   // Each member counts as a node of its own, as in an alltoall.
  bool is_sliced; // A round has successive pieces of the data, not the same piece of each block.
  bool spreads;   // Other members need a finisher's result.
  bool is_in_slab;
  int first_row, rows; // the finishers, which wrap round the team's last row
  unsigned lag;        // the rounds that are in flight on each network hop
  unsigned channels;
  size_t channel_bytes; // of a block
  size_t rounds;
  unsigned piece_bytes;
  unsigned widening; // how much larger a partial result is than an operand

  // A channel's staging memory, in pieces.
  unsigned operands, outgoing, incoming, results;
  unsigned start; // in bytes, of the first channel's, in the slab or the team area

  // A slot is written again only after the flags of this many further rounds.
  [[nodiscard]] RSM_INLINE unsigned slots() const { return 2 * lag + 1; }
  [[nodiscard]] RSM_INLINE unsigned slot_pieces() const { return outgoing + incoming + results; }
  [[nodiscard]] RSM_INLINE unsigned operand_pieces() const {
    return mode == kEager ? operands : 2 * operands;
  }
  [[nodiscard]] RSM_INLINE unsigned channel_pieces() const {
    return operand_pieces() + slots() * slot_pieces();
  }
  [[nodiscard]] RSM_INLINE size_t turns() const { return rounds + size_t{2} * lag; }
};

// Chooses the finishers. In one shot, the data is not sliced, and so takes only one network hop.
RSM_INLINE void choose_finishers(MultinodePlan &plan, const rsm_device_team *team,
                                 Descriptor descriptor, bool is_one_shot) {
  const rsm_node_table *const table = node_table_of(team);
  const int operation = descriptor.operation;
  plan.reduces = rsm_reduces(operation);
  plan.is_flat = operation == RSM_OP_ALLTOALL || operation == RSM_OP_ALLTOALLV;
  const bool has_blocks = plan.is_flat || rsm_blocks_of(operation) != RSM_NO_BLOCKS;
  plan.is_sliced = !has_blocks && !is_one_shot;
  plan.spreads = plan.reduces ? plan.is_sliced : !plan.is_flat;
  plan.first_row = 0;
  plan.rows = team->pes.size;
  if (has_blocks || operation == RSM_OP_ALLREDUCE)
    return;
  if (is_one_shot) {
    plan.first_row = table[descriptor.root].row;
    plan.rows = 1;
  } else if (operation == RSM_OP_BROADCAST) {
    // With more than two nodes, the other nodes pass the data on, so that the root's sends it once.
    const int node = table[descriptor.root].node;
    const bool relays = team->nodes > 2;
    plan.first_row = table[relays ? node + 1 : node].first;
    plan.rows = relays ? plan.rows - rsm_node_size(table, node) : rsm_node_size(table, node);
  }
}

// Every member lays its staging memory out for the node that needs the most.
RSM_INLINE void count_staged_pieces(MultinodePlan &plan, const rsm_device_team *team,
                                    Descriptor descriptor) {
  const auto members = static_cast<unsigned>(team->pes.size);
  const unsigned served = divide_up<unsigned>(members, team->smallest_node);
  const bool shares_nodes = team->largest_node > 1 && !plan.is_flat;
  const bool is_short_float = descriptor.type() == RSM_F16 || descriptor.type() == RSM_BF16;
  plan.widening = plan.reduces && shares_nodes && is_short_float ? 2 : 1;
  plan.operands = !shares_nodes                              ? 0
                  : plan.reduces                             ? members + team->largest_node
                  : descriptor.operation == RSM_OP_BROADCAST ? served
                                                             : 0;
  plan.outgoing = plan.is_flat ? members : plan.reduces ? served * plan.widening : 0;
  plan.incoming = plan.is_flat ? members : plan.reduces ? team->nodes * plan.widening : 1;
  plan.results = plan.spreads ? served : plan.reduces ? 1 : 0;
  if (plan.mode == kDirect)
    plan.results = 0;
  if (plan.mode == kDirect && !plan.reduces) {
    plan.operands = 0;
    plan.incoming = 1; // It is unused, but then no size of this plan is 0.
  }
}

// Within a node, the team's scratch belongs to the other protocols.
RSM_INLINE unsigned multinode_slab_bytes(const rsm_device_team *team) {
  return team->nodes > 1 && scratch_is_open(*team) ? team->scratch.bytes : 0;
}

// Gives false if the call is too large to be eager. Eager calls alternate between two buffers,
// because a member may send before the others have finished the previous call.
RSM_OUT_OF_LINE bool plan_eager_multinode_call(MultinodePlan &plan, const rsm_device_team *team,
                                               const Signature &signature) {
  const Descriptor descriptor = signature.descriptor;
  const int members = team->pes.size;
  if (rsm_all_bytes(descriptor.operation, signature.bytes, members) > RSM_EAGER_BYTES)
    return false;
  const auto bytes = static_cast<unsigned>(signature.bytes);
  const unsigned in_slab = rsm_scratch_ll_buffer_bytes(multinode_slab_bytes(team));
  const unsigned in_area = rsm_staging_bytes(members) / 2;
  plan.mode = kEager;
  plan.is_in_slab = in_slab > in_area;
  const unsigned room = plan.is_in_slab ? in_slab : in_area;
  plan.start = (plan.is_in_slab ? 0 : rsm_staging_offset(members)) + team->handshakes % 2 * room;
  plan.lag = 0;
  plan.channels = 1;
  plan.channel_bytes = bytes;
  plan.rounds = 1;
  const unsigned receivers = descriptor.operation == RSM_OP_BROADCAST ? team->nodes : members;
  RSM_NO_UNROLL
  for (int shots = (receivers - 1) * bytes <= RSM_EAGER_BYTES ? 1 : 2; shots <= 2; ++shots) {
    choose_finishers(plan, team, descriptor, shots == 1);
    count_staged_pieces(plan, team, descriptor);
    plan.piece_bytes =
        round_up(divide_up<unsigned>(bytes, plan.is_sliced ? plan.rows : 1), MultinodePlan::kUnit);
    if (size_t{plan.piece_bytes} * plan.channel_pieces() <= room)
      return true;
  }
  return false;
}

RSM_OUT_OF_LINE void plan_large_multinode_call(MultinodePlan &plan, const rsm_device_world *world,
                                               const rsm_device_team *team,
                                               const MultinodeArgs &args, MultinodeMode mode) {
  constexpr unsigned kLine = 128;
  const int members = team->pes.size;
  const size_t bytes = args.signature.bytes;
  plan.mode = mode;
  choose_finishers(plan, team, args.signature.descriptor, false);
  count_staged_pieces(plan, team, args.signature.descriptor);

  const unsigned slab = multinode_slab_bytes(team);
  const unsigned in_slab = slab - rsm_scratch_pipeline_offset(slab);
  plan.is_in_slab = in_slab > rsm_staging_bytes(members);
  plan.start = plan.is_in_slab ? rsm_scratch_pipeline_offset(slab) : rsm_staging_offset(members);
  const unsigned room = plan.is_in_slab ? in_slab : rsm_staging_bytes(members);
  plan.lag = 2;
  if (room / plan.channel_pieces() < kLine)
    plan.lag = 0;

  // Further channels make the pieces smaller, and a small message costs RO far more than GDA.
  const unsigned least =
      lesser(world->backend == RSM_BACKEND_RO ? 128U << 10 : 8U << 10, room / 96);
  plan.channels = 1;
  if (args.is_grid && mode != kMixed && plan.is_in_slab) {
    const unsigned flags = rsm_scratch_pipeline_offset(slab) - rsm_scratch_flags_offset(slab);
    const unsigned fitting = lesser(room / plan.channel_pieces() / least, flags / 8 / members);
    plan.channels = lesser(rsm_multinode_channels(rsm_all_bytes(args.operation(), bytes, members)),
                           fitting > 1 ? fitting : 1);
  }
  plan.channel_bytes = round_up<size_t>(divide_up<size_t>(bytes, plan.channels), kLine);
  plan.channels = static_cast<unsigned>(divide_up(bytes, plan.channel_bytes));

  // Even a call that would fit one round takes as many as can start at once, so that its stages
  // overlap.
  const size_t each = divide_up<size_t>(plan.channel_bytes, plan.is_sliced ? plan.rows : 1);
  const size_t wanted = each / 3 > least ? each / 3 + 1 : least;
  const unsigned most = lesser(
      room / plan.channels / plan.channel_pieces(),
      static_cast<unsigned>(lesser<size_t>(round_up<size_t>(wanted, kLine), plan.kLargestPiece)));
  const unsigned grain = most >= 8 * kLine ? kLine : MultinodePlan::kUnit;
  plan.rounds = divide_up<size_t>(each, size_t{most / grain} * grain);
  plan.piece_bytes = round_up(static_cast<unsigned>(divide_up(each, plan.rounds)), grain);
}

} // namespace rocshmem_detail
