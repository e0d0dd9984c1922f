// Runs a form on a case, and compares all of this PE's memory with the model's. No barrier comes
// between cases: the library promises that none is needed.
#pragma once

#include <rocshmem/detail/team/team_abi.h>

#include <memory>
#include <optional>

#include "cases.hpp"
#include "form.hpp"
#include "team.hpp"

namespace coll {

using test::Stream;

// The members of a team draw the same seeds, whatever other teams they have been in. No two cases
// of a test share one, so stale data never passes for new.
uint64_t next_seed(const Team &team);

// The most elements for each peer that take the small algorithm.
size_t cross_over(const Form &form, const Team &team);

// One count for each algorithm. Neither is a whole number of lines or waves.
std::vector<size_t> small_and_large(const Form &form, const Team &team);

// What the device knows of a team. The team must be idle.
rsm_device_team record_of(const Team &team);

// The last count of each of a grid's protocols but the large ones, in rising order. They depend on
// the team's scratch, which must be open.
std::vector<size_t> grid_cross_overs(const Operation &operation, const Team &team);

// A count for each of a grid's protocols, of which the last is large.
std::vector<size_t> count_for_each_protocol(const Operation &operation, const Team &team);

// A count that takes several rounds of the pipeline, unless the team's scratch exceeds 1 MiB.
size_t count_for_several_rounds(const Operation &operation, const Team &team);

// Where a member keeps a case's memory.
struct Home {
  bool is_plain = false; // Device memory of which the library knows nothing, or else the heap.
  size_t skew = 0;       // Below 64. It counts bytes, or elements in a kernel's call.
};

// Host memory that no device can reach.
Address unreachable();

// Gives peers the time to make a mistake. No result depends on how long it lasts.
void dawdle();

// Making and destroying one are collective over all PEs.
class Stage {
public:
  Stage();
  ~Stage();

  // A whole case. PEs outside the team do nothing.
  void run(const Form &form, const Team &team, size_t count,
           Placement placement = Placement::kSkewed);

  // The same, but one member holds other data until its peers have long been in the call.
  void run_with_latecomer(const Form &form, const Team &team, size_t count, int late_rank,
                          Placement placement = Placement::kSkewed);

  // Makes a call after which the team has its scratch, if it is ever to get any.
  void open_scratch(const Team &team);

  // The steps of a case, for tests that overlap cases or spoil the arguments.
  void load(const Form &form, const Team &team, size_t count,
            Placement placement = Placement::kSkewed);
  void load_new_data();
  void start();
  void expect_result();
  void expect_refusal();
  void expect_packed_layout();

  // From now on the source is outside the heap, at an alignment that differs between PEs.
  void use_registered_source();

  // If set, it changes this member's dest in each case that is loaded.
  void (*vary_dest)(Case &, int rank) = nullptr;

  // These hold for the cases loaded from now on. A source with a home of its own is not in place.
  Home home;
  std::optional<Home> source_home;

  Call call{};
  dim3 grid{1};
  dim3 block{96};

private:
  // Pinned memory that kernels reach directly.
  struct Notes {
    static constexpr int kMaxMembers = 64;
    rocshmem_ctx_t device_ctx;
    Outcome outcome;
    int status;
    size_t dest_counts[kMaxMembers], dest_starts[kMaxMembers];
    size_t source_counts[kMaxMembers], source_starts[kMaxMembers];
  };

  void copy(void *to, const void *from);
  Bytes read(const unsigned char *memory);
  unsigned char *address_of(Home where);
  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] std::string description() const;
  void expect_untouched(const unsigned char *memory);

  Stream stream_;
  unsigned char *heap_;
  unsigned char *plain_ = nullptr;
  unsigned char *memory_ = nullptr, *source_memory_ = nullptr; // Of the loaded case.
  std::unique_ptr<test::DeviceArray<unsigned char>> registered_;
  Notes *notes_ = nullptr;
  // The contexts belong to a team of one, since only the team argument may decide membership.
  Team alone_;
  rocshmem_ctx_t host_ctx_{};

  Form form_{};
  Case case_{};
  int rank_ = 0;
};

} // namespace coll
