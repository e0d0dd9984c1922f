#include <gtest/gtest.h>

#include <cstdio>
#include <rocshmem/rocshmem.hpp>

namespace {

// Stands in for the usual printer on every PE but the first, so that a job's log reads as one.
class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult &result) override {
    if (result.failed())
      fprintf(stderr, "PE %d: %s:%d: %s\n", rocshmem::rocshmem_my_pe(), result.file_name(),
              result.line_number(), result.message());
  }
};

} // namespace

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  rocshmem::rocshmem_init();
  if (rocshmem::rocshmem_my_pe() != 0) {
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new FailurePrinter);
  }
  const int status = RUN_ALL_TESTS();
  rocshmem::rocshmem_finalize();
  return testing::UnitTest::GetInstance()->test_to_run_count() > 0 ? status : 1;
}
