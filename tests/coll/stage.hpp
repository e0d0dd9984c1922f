// Runs a form on a case, and compares all of this PE's memory with the model's. No barrier comes
// between cases: the library promises that none is needed.
#pragma once

#include <memory>

#include "cases.hpp"
#include "form.hpp"
#include "team.hpp"

namespace coll {

using test::Stream;

// The most elements for each peer that take the small algorithm.
size_t cross_over(const Form &form, const Team &team);

// One count for each algorithm. Neither is a whole number of lines or waves.
std::vector<size_t> small_and_large(const Form &form, const Team &team);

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

  // The steps of a case, for tests that overlap cases or spoil the arguments.
  void load(const Form &form, const Team &team, size_t count,
            Placement placement = Placement::kSkewed);
  void load_new_data();
  void start();
  void expect_result();
  void expect_refusal();

  // From now on the source is outside the heap, at an alignment that differs between PEs.
  void use_registered_source();

  // If set, it changes this member's dest in each case that is loaded.
  void (*vary_dest)(Case &, int rank) = nullptr;

  Call call{};
  dim3 grid{1};
  dim3 block{96};

private:
  // Pinned memory that kernels reach directly.
  struct Notes {
    static constexpr int kMaxMembers = 64;
    rocshmem_ctx_t device_ctx;
    Outcome outcome;
    size_t dest_counts[kMaxMembers], dest_starts[kMaxMembers];
    size_t source_counts[kMaxMembers], source_starts[kMaxMembers];
  };

  void copy(void *to, const void *from);
  Bytes read(const unsigned char *memory);
  [[nodiscard]] unsigned char *local_memory() const;
  [[nodiscard]] std::string description() const;
  void expect_untouched(const unsigned char *memory);

  Stream stream_;
  unsigned char *heap_;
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
