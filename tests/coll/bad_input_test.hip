// A call with a status refuses bad arguments and changes nothing. One without ends the job, which
// test_fatal.py watches from outside.
#include <climits>

#include "stage.hpp"

namespace coll {

struct Fault {
  std::string name;
  bool (*applies_to)(const Form &);
  void (*spoil)(Call &, void *off_heap);
};

bool any_form(const Form &) { return true; }

bool has_root(const Form &form) {
  return form.operation.kind == Kind::kBroadcast || form.operation.kind == Kind::kRootedReduce;
}

bool has_count(const Form &form) {
  return !takes_tiles(form) && form.operation.kind != Kind::kAlltoallv;
}

bool reduces_tiles(const Form &form) { return takes_tiles(form) && form.operation.op != Op::kNone; }

bool has_dest(const Form &form) { return !takes_functor(form); }

// In a grid's broadcast, only the root's source matters.
bool has_source(const Form &form) {
  return form.caller != Caller::kGrid || form.operation.kind != Kind::kBroadcast;
}

bool can_overlap(const Form &form) { return has_dest(form) && has_source(form) && has_count(form); }

bool is_on_stream(const Form &form) { return form.caller == Caller::kStream; }

bool needs_heap(const Form &form) { return !is_on_stream(form) && form.caller != Caller::kGrid; }

// The heap holds less than INT_MAX bytes.
const Fault kFaults[] = {
    {"invalid team", any_form, [](Call &call, void *) { call.team = ROCSHMEM_TEAM_INVALID; }},
    {"negative root", has_root, [](Call &call, void *) { call.root = -1; }},
    {"root past the team", has_root,
     [](Call &call, void *) { call.root = rocshmem_team_n_pes(call.team); }},
    {"negative count", has_count, [](Call &call, void *) { call.count = -7; }},
    {"count past the heap", has_count, [](Call &call, void *) { call.count = INT_MAX; }},
    {"null dest", has_dest, [](Call &call, void *) { call.dest = {nullptr}; }},
    {"null source", has_source, [](Call &call, void *) { call.source = {nullptr}; }},
    {"dest off the heap", needs_heap, [](Call &call, void *memory) { call.dest = {memory}; }},
    {"source off the heap", needs_heap, [](Call &call, void *memory) { call.source = {memory}; }},
    {"unreachable dest", is_on_stream, [](Call &call, void *) { call.dest = unreachable(); }},
    {"unreachable source", is_on_stream, [](Call &call, void *) { call.source = unreachable(); }},
    {"partial overlap", can_overlap,
     [](Call &call, void *) { call.dest = {static_cast<char *>(call.source.value) + 4}; }},
    {"negative start", takes_tiles, [](Call &call, void *) { call.start.of[0] = -1; }},
    {"boundary before start", takes_tiles,
     [](Call &call, void *) { call.start.of[0] = call.boundary.of[0] + 1; }},
    {"empty box", reduces_tiles,
     [](Call &call, void *) { call.start.of[0] = call.boundary.of[0]; }},
    {"dest stride past the heap", takes_tiles,
     [](Call &call, void *) {
       ++call.boundary.of[0];
       call.dest_strides.of[0] = INT_MAX;
     }},
    {"source stride before the heap", takes_tiles,
     [](Call &call, void *) {
       ++call.boundary.of[0];
       call.source_strides.of[0] = -INT_MAX;
     }},
};

class BadInput : public testing::Test {
protected:
  void start_spoiled(const Form &form, const Fault &fault) {
    stage.load(form, team, 67);
    // An alltoallv that moves nothing has no use for its buffers.
    std::fill_n(stage.call.dest_counts, team.size(), 1);
    std::fill_n(stage.call.source_counts, team.size(), 1);
    stage.call.capacity = team.size();
    fault.spoil(stage.call, off_heap.data() + off_heap.size() / 2);
    stage.start();
  }

  // The team must go on working after each form's refusals.
  void expect_refusals(Suite suite) {
    for (const Form &form : forms(suite)) {
      if (team.rank() < 0 || !has_status(form))
        continue;
      for (const Fault &fault : kFaults) {
        if (!fault.applies_to(form))
          continue;
        SCOPED_TRACE(fault.name);
        start_spoiled(form, fault);
        stage.expect_refusal();
      }
      stage.run(form, team, 67);
    }
  }

  Stage stage;
  const Team team = all_but_first_of(Team());
  const test::DeviceArray<char> off_heap{1 << 20};
};

TEST_F(BadInput, BufferCollectivesRefuseIt) { expect_refusals(Suite::kCore); }

TEST_F(BadInput, TileCollectivesRefuseIt) { expect_refusals(Suite::kTile); }

TEST_F(BadInput, GridCollectivesRefuseIt) {
  stage.grid = 3;
  expect_refusals(Suite::kGrid);
  expect_refusals(Suite::kPacked);
}

TEST_F(BadInput, APackedAlltoallvOverOneMembersCapacityIsRefusedByAll) {
  const Team world;
  stage.grid = 2;
  for (const Form &form : forms(Suite::kPacked)) {
    for (int turn = 0; turn < 4; ++turn) {
      stage.home.is_plain = turn % 2 == 1 && form.caller != Caller::kWorkgroup;
      // Some members may receive nothing, and so have no capacity to lose.
      const test::HeapArray<int> receives(1);
      const int tight = turn % world.size();
      stage.load(form, world, 9001);
      if (world.rank() == tight)
        for (const int pe : world.pes)
          rocshmem_int_p(receives.data(), stage.call.capacity != 0, pe);
      rocshmem_barrier_all();
      if (receives.read()[0] != 0) {
        stage.call.capacity -= world.rank() == tight;
        stage.start();
        stage.expect_refusal();
        stage.expect_packed_layout();
      }
      stage.run(form, world, 67);
    }
  }
}

TEST_F(BadInput, OneMembersBadAlltoallvIsRefusedByAll) {
  const Team world;
  const Form form = form_named("rocshmem_char_alltoallv_wave");
  stage.load(form, world, 67);
  if (test::next_pe() == 0)
    stage.call.source_counts[0] = SIZE_MAX / 2;
  stage.start();
  stage.expect_refusal();
  stage.run(form, world, 67);
}

TEST_F(BadInput, AnAlltoallvWhoseBlocksOverlapIsRefused) {
  const Team world;
  stage.load(form_named("rocshmem_char_alltoallv_wave"), world, 67);
  stage.call.source = stage.call.dest;
  std::fill_n(stage.call.dest_counts, world.size(), 1);
  std::fill_n(stage.call.source_counts, world.size(), 1);
  std::copy_n(stage.call.dest_starts, world.size(), stage.call.source_starts);
  stage.start();
  stage.expect_refusal();
}

TEST_F(BadInput, UnsupportedTypesAndRanksAreRefused) {
  for (const Form &form : forms(Suite::kUnsupported)) {
    stage.load(form, Team(), 67);
    stage.start();
    stage.expect_refusal();
  }
}

TEST_F(BadInput, AnEmptyTileMayBeMoved) {
  for (const Form &form : forms(Suite::kTile))
    if (!reduces_tiles(form))
      stage.run(form, team, 0);
}

// test_fatal.py runs the tests below, one to a job.

TEST_F(BadInput, DISABLED_OneFault) {
  const Form form = form_named(getenv("ROCSHMEM_TEST_FORM"));
  for (const Fault &fault : kFaults) {
    if (team.rank() >= 0 && fault.name == getenv("ROCSHMEM_TEST_FAULT")) {
      start_spoiled(form, fault);
      stage.expect_refusal();
    }
  }
}

TEST_F(BadInput, DISABLED_MembersDisagreeOnTheCount) {
  stage.load(form_named(getenv("ROCSHMEM_TEST_FORM")), Team(), 67);
  if (test::my_pe() == 1) {
    ++stage.call.count;
    ++stage.call.dest_counts[0];
  }
  stage.start();
  test::finish_everywhere();
}

TEST_F(BadInput, DISABLED_OneMemberHasTheFault) {
  const Form form = form_named(getenv("ROCSHMEM_TEST_FORM"));
  const Team world;
  stage.load(form, world, 67);
  for (const Fault &fault : kFaults)
    if (test::my_pe() == 1 && fault.name == getenv("ROCSHMEM_TEST_FAULT"))
      fault.spoil(stage.call, off_heap.data());
  stage.start();
  stage.run(form, world, 67); // which must not pair with the other member's first call
}

TEST_F(BadInput, DISABLED_MembersDisagreeOnTheBox) {
  stage.load(form_named("rocshmem_tile_broadcast_wg"), Team(), 67);
  stage.call.start = {};
  stage.call.boundary =
      test::my_pe() == 0 ? PerDimension{{4, 6, 1, 1}} : PerDimension{{6, 4, 1, 1}};
  stage.call.dest_strides = stage.call.source_strides = {{8, 1, 1, 1}};
  stage.start();
  test::finish_everywhere();
}

} // namespace coll
