// Members may give different dests. Nothing outside a member's own may change.
#include "stage.hpp"

namespace coll {

// Past all that the case holds, and further for each rank.
void move_dest(Case &test, int rank) {
  const size_t room = (test.bytes + 255) / 256 * 256;
  test.dest.origin += static_cast<ptrdiff_t>(room) + ptrdiff_t{64} * rank;
  test.bytes = 2 * room + size_t{64} * test.members;
}

void work_in_place_if_odd(Case &test, int rank) {
  if (rank % 2 == 1)
    test.dest = test.source;
}

// Every member's dest starts at the same address.
void spread_dest_if_odd(Case &test, int rank) {
  const size_t room = (test.bytes + 255) / 256 * 256;
  test.dest.origin = static_cast<ptrdiff_t>(room) + 2 * test.dest.origin;
  test.bytes = 3 * room;
  for (ptrdiff_t &stride : test.dest.strides.of)
    stride *= 1 + rank % 2;
}

class OwnDests : public testing::Test {
protected:
  // The team's mail must serve again after each.
  void run(const Form &form, size_t count, void (*vary)(Case &, int)) {
    stage.vary_dest = vary;
    stage.run(form, world, count);
    stage.vary_dest = nullptr;
    stage.run(form_named("rocshmem_alltoallmem_wg"), world, 67);
  }

  Stage stage;
  const Team world;
};

TEST_F(OwnDests, OnBothSidesOfTheCrossOver) {
  for (const Form &form : forms(Suite::kCore))
    if (!std::strstr(form.name, "_ctx_"))
      for (const size_t count : {cross_over(form, world), cross_over(form, world) + 1})
        run(form, count, move_dest);
}

TEST_F(OwnDests, InSeveralPiecesAndWorkgroups) {
  for (const Form &form : stream_forms())
    run(form, (size_t{80} << 10) / form.operation.element.bytes + 3, move_dest);
}

TEST_F(OwnDests, OnlySomeMembersAreInPlace) {
  for (const Form &form : stream_forms())
    if (form.operation.kind != Kind::kFcollect && form.operation.kind != Kind::kAlltoallv)
      for (const size_t count : small_and_large(form, world))
        run(form, count, work_in_place_if_odd);
}

TEST_F(OwnDests, TilesAtOtherPlacesOrWithOtherStrides) {
  size_t turn = 0;
  for (const Form &form : forms(Suite::kTile))
    if (!std::strstr(form.name, "_ctx_"))
      run(form, 67, turn++ % 2 == 0 ? move_dest : spread_dest_if_odd);
}

} // namespace coll
