// A multinode call that has data, from its handshake to its end. A thread, a wave or a workgroup
// runs one channel (multinode_channel.hpp), and a grid's workgroups run several.
//
// A small call is eager: it sends its data beside the handshake, which so adds no hop. Any other
// shakes hands first. That shows whether results can land in the dests, and the team's first such
// call also opens its scratch.
//
// The protocol also serves a team within one node, as the slow path for buffers that the members
// cannot reach.
#pragma once

#include <rocshmem/detail/coll/output.hpp>
#include <rocshmem/detail/coll/protocol/multinode_channel.hpp>
#include <rocshmem/detail/coll/protocol/offers.hpp>
#include <rocshmem/detail/tile/any_reduction.hpp>

namespace rocshmem_detail {

// The only part of the protocol that depends on the type and the operation.
template <int kCode>
RSM_OUT_OF_LINE void reduce_multinode_parts(const MultinodeSum &job, Share share) {
  using Sum = Accumulator<kCode, Bytes16>;
  using Type = typename Sum::Type;
  struct Partial {
    Bytes16 units[sizeof(Sum) / sizeof(Bytes16)];
  };
  constexpr bool kWidens = !std::is_same_v<typename Type::Stored, typename Type::Value>;
  const MultinodeSum sum = job;
  RSM_NO_UNROLL
  for (unsigned unit = share.lane; unit < sum.units; unit += share.lanes) {
    const auto load = [&](int index) {
      const char *const part = platform::as_global(
          index == sum.own ? sum.own_part : sum.from + static_cast<size_t>(index) * sum.stride);
      if (kWidens && sum.nodes != nullptr && rsm_node_size(sum.nodes, index) > 1)
        return bit_cast<Sum>(reinterpret_cast<const Partial *>(part)[unit]);
      Sum operand{};
      operand.add(reinterpret_cast<const Bytes16 *>(part)[unit], true);
      return operand;
    };
    Sum total[1] = {load(0)};
    RSM_NO_UNROLL
    for (int index = 1; index < sum.count; ++index)
      total[0].merge(load(index));
    char *const to = platform::as_global(sum.to);
    if (kWidens && sum.nodes == nullptr)
      reinterpret_cast<Partial *>(to)[unit] = bit_cast<Partial>(total[0]);
    else
      store_results(total, [&](const Bytes16(&result)[1]) {
        reinterpret_cast<Bytes16 *>(to)[unit] = result[0];
      });
  }
}

template <int kCode>
RSM_OUT_OF_LINE void reduce_any_multinode_parts(int code, const MultinodeSum &job, Share share) {
  if (job.units != 0)
    with_code<kCode>(code, [&](auto known) RSM_INLINE_LAMBDA {
      reduce_multinode_parts<decltype(known)::value>(job, share);
    });
}

template <class Group> class MultinodeCall : public MultinodeChannel<Group> {
  using Channel = MultinodeChannel<Group>;

public:
  using Channel::args;
  using Channel::nodes;
  using Channel::plan;

  RSM_INLINE MultinodeCall(Caller caller, rsm_device_team *team, const MultinodeArgs &args)
      : Channel(caller, team, args), handshake_(nodes) {}

  // Makes the plan. In a grid, the first workgroup decides the mode for all. Until the last has
  // finished, nothing else that a plan depends on changes.
  RSM_OUT_OF_LINE void enter(bool writes_dest) {
    rsm_device_team *const team = nodes.team();
    MultinodeMode mode = kUndecided;
    if (is_first()) {
      nodes.begin();
      mode = plan_eager_multinode_call(plan, team, args.signature) ? kEager : agree(writes_dest);
      gather_stores<Group>();
      if (args.is_grid && Group::lane() == 0) {
        platform::release_to_device(); // Pairs with the acquire in await_mode().
        platform::store_relaxed(&team->grid_entered, static_cast<uint32_t>(mode));
      }
    } else if ((mode = await_mode()) == kEager) {
      plan.mode = kEager;
      plan.rounds = 1;
    }
    if (mode != kEager)
      plan_large_multinode_call(plan, nodes.caller().world, team, args, mode);
  }

  // Starts this group's next channel, if one is left. Channels start in rising order on every
  // member, so each finds its partners, however few workgroups those have.
  RSM_OUT_OF_LINE bool take_channel() {
    unsigned index = taken_++;
    if (args.is_grid && plan.mode != kEager)
      index = static_cast<unsigned>(Group::from_first_lane(
          Group::lane() == 0 ? platform::fetch_add(&nodes.team()->next_piece, 1U) : 0));
    if (index >= plan.channels)
      return false;
    this->start(index);
    return true;
  }

  // The three parts of a turn. The first two leave their arithmetic in `sum`. An eager call must
  // not wait for any member before the handshake has shown that member to be in the same call.

  RSM_OUT_OF_LINE void gather_operands(size_t turn) {
    this->give_operands(turn);
    if (plan.mode == kEager && !handshake_.start(args.signature.digest()))
      finish_handshake();
    this->make_partials(turn);
  }

  RSM_OUT_OF_LINE void exchange_partials(size_t turn) {
    this->send_partials(turn);
    if (plan.mode == kEager && !this->has_own_operands())
      finish_handshake();
    this->make_result(turn);
  }

  RSM_OUT_OF_LINE void exchange_results(size_t turn) {
    this->send_result(turn);
    if (plan.mode == kEager && this->has_own_operands())
      finish_handshake();
    this->await_results(turn);
  }

  RSM_OUT_OF_LINE void leave() const {
    rsm_device_team *const team = nodes.team();
    gather_stores<Group>();
    if (args.is_grid && !Grid::finishes_last(&team->finished_workgroups))
      return;
    if (args.is_grid && Group::lane() == 0)
      team->grid_entered = team->next_piece = 0;
    // A large call in the team area has used the buffers to which an eager call sends at once.
    if (plan.mode != kEager && !plan.is_in_slab)
      run_handshake<Group>(nodes.caller(), team, 0);
    nodes.finish(Channel::count_steps(plan));
  }

private:
  [[nodiscard]] RSM_INLINE bool is_first() const { return !args.is_grid || Grid::workgroup() == 0; }

  RSM_OUT_OF_LINE void finish_handshake() {
    if (!handshake_.finish())
      fail_on_signatures<Group>(nodes.caller(), nodes.team(), args.signature);
  }

  // Whether the other members can put this member's results straight into its dest.
  [[nodiscard]] RSM_INLINE bool can_be_direct() const {
    const int operation = args.operation();
    if (!args.symmetric || !args.is_contiguous() || nodes.count() == 1)
      return false;
    if (operation == RSM_OP_ALLREDUCE)
      return (as_number(args.dest) | args.signature.bytes) % MultinodePlan::kUnit == 0;
    return !rsm_reduces(operation) && (operation != RSM_OP_ALLTOALL || args.dest != args.source);
  }

  RSM_OUT_OF_LINE MultinodeMode agree(bool writes_dest) {
    const bool is_direct = writes_dest && can_be_direct();
    const uint64_t digest =
        mix(mix(args.signature.digest(), is_direct ? args.dest_digest : 0), args.is_grid);
    const bool digests_match = run_handshake<Group>(nodes.caller(), nodes.team(), digest);
    if (!digests_match)
      compare_signatures<Group>(nodes.caller(), nodes.team(), args.signature);
    if (nodes.count() > 1 && !scratch_is_open(*nodes.team()))
      open_scratch();
    return !digests_match ? kMixed : is_direct ? kDirect : kStaged;
  }

  RSM_OUT_OF_LINE void open_scratch() {
    rsm_device_world *const world = nodes.caller().world;
    rsm_device_team *const team = nodes.team();
    Offer own{};
    open_slab<Group>(world, team, own);
    this->exchange_with_all(offer_offset(team, nodes.rank()), bit_cast<uint64_t>(own));
    unsigned bytes = world->scratch.full_slab_bytes;
    RSM_NO_UNROLL
    for (int member = 0; member < nodes.members(); ++member)
      bytes = lesser(
          bytes,
          bit_cast<Offer>(platform::load_relaxed(offer_from(team, member))).slab_bytes(world));
    find_member_slabs<Group>(team);
    if (Group::lane() == 0) {
      if (bytes == 0)
        give_slab_back(world, team);
      team->scratch = {rsm_ended_calls(team), bytes};
    }
    gather_stores<Group>();
  }

  [[nodiscard]] RSM_INLINE MultinodeMode await_mode() const {
    const rsm_device_team *const team = nodes.team();
    uint32_t mode = kUndecided;
    if (Group::lane() == 0) {
      spin_until(
          nodes.caller(),
          [&] { return (mode = platform::load_relaxed(&team->grid_entered)) != kUndecided; },
          [&] { return awaiting_member(team, (nodes.rank() + 1) % nodes.members()); });
      platform::acquire(); // Pairs with the release in enter().
    }
    return static_cast<MultinodeMode>(Group::from_first_lane(mode));
  }

  Handshake<Group> handshake_; // of an eager call
  unsigned taken_ = 0;
};

// Any data collective. The results go to the dest, unless `output` (coll/output.hpp) is a functor.
template <class Group, int kCode = kNoArithmetic, class Output = BufferOutput>
RSM_OUT_OF_LINE void multinode_collective(Caller caller, rsm_device_team *team,
                                          const MultinodeArgs &args, Output output = {}) {
  MultinodeCall<Group> call(caller, team, args);
  call.enter(std::is_same_v<Output, BufferOutput>);
  const auto reduce = [&]() RSM_INLINE_LAMBDA {
    if constexpr (kIsAnyCode<kCode>)
      reduce_any_multinode_parts<kCode>(args.signature.descriptor.reduction, call.sum,
                                        Group::share());
    else if constexpr (kCode != kNoArithmetic)
      reduce_multinode_parts<kCode>(call.sum, Group::share());
  };
  while (call.take_channel()) {
    RSM_NO_UNROLL
    for (size_t turn = 0; turn < call.plan.turns(); ++turn) {
      call.gather_operands(turn);
      reduce();
      call.exchange_partials(turn);
      reduce();
      call.exchange_results(turn);
      if constexpr (std::is_same_v<Output, BufferOutput>)
        call.copy_results_to_dest(turn);
      else
        call.each_result(turn, [&](int, size_t offset, char *from, size_t bytes, Share share) {
          output.copy(offset, from, bytes, share);
        });
    }
    call.finish();
  }
  call.leave();
}

} // namespace rocshmem_detail
