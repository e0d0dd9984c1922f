// A collective's data crosses the network once for each host that needs it, not once for each PE.
#include "stage.hpp"

namespace coll {

// How many blocks, of the size that the call is given, may travel between the team's nodes.
size_t blocks_that_cross(Kind kind, const Team &team) {
  const size_t members = team.size();
  const size_t nodes = team.nodes().size();
  size_t distant_pairs = 0;
  for (const std::vector<int> &host : team.nodes())
    distant_pairs += host.size() * (members - host.size());
  switch (kind) {
  case Kind::kBroadcast: return nodes - 1;
  case Kind::kFcollect: return members * (nodes - 1);
  // At worst, each host's partial result goes to every other.
  case Kind::kRootedReduce:
  case Kind::kReduce: return nodes * (nodes - 1);
  // Operands go one way, and results the other.
  case Kind::kReduceScatter: return 2 * members * (nodes - 1);
  case Kind::kAlltoall:
  case Kind::kAlltoallv: break;
  }
  return distant_pairs;
}

// Flags and the like are allowed half a block. One block more than needed is too many.
void expect_lean(Stage &stage, const Form &form, const Team &team) {
  constexpr size_t kBlockBytes = 96 << 10;
  test::finish_everywhere();
  const uint64_t before = test::traffic_of_job().bytes;
  stage.run(form, team, kBlockBytes / form.operation.element.bytes, Placement::kAligned);
  test::finish_everywhere();
  const uint64_t crossed = test::traffic_of_job().bytes - before;
  const size_t blocks = blocks_that_cross(form.operation.kind, team);
  EXPECT_LE(crossed, blocks * kBlockBytes + kBlockBytes / 2)
      << form.name << ": " << double(crossed) / kBlockBytes << " blocks, not " << blocks;
  if (form.operation.kind != Kind::kAlltoallv) {
    EXPECT_GE(crossed, (team.nodes().size() - 1) * kBlockBytes) << form.name;
  }
}

TEST(Traffic, CrossesOnceForEachHost) {
  Stage stage;
  const Team world;
  const Team most = all_but_first_of(world);
  for (const Form &form : forms(Suite::kCore))
    if (form.caller != Caller::kThread)
      expect_lean(stage, form, std::strstr(form.name, "_ctx_") ? most : world);
}

} // namespace coll
