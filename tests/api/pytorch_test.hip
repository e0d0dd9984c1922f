// PyTorch declares rocshmem_init for itself, and parses the version.
#include <rocshmem/rocshmem.hpp>

using namespace rocshmem;

extern "C" void rocshmem_init() __attribute__((weak));

#include <gtest/gtest.h>

#include <cstdio>
#include <tuple>

TEST(PyTorch, ItsWeakDeclarationFindsTheLibrary) {
  void (*const volatile found)() = ::rocshmem_init;
  EXPECT_TRUE(found != nullptr);
}

TEST(PyTorch, TheVersionIsThreeNumbersAndRecentEnough) {
  int major = 0;
  int minor = 0;
  int patch = 0;
  char more = 0;
  EXPECT_EQ(sscanf(rocshmem::VERSION, "%d.%d.%d%c", &major, &minor, &patch, &more), 3);
  EXPECT_GE(std::tuple(major, minor, patch), std::tuple(3, 3, 0));
  EXPECT_EQ(std::tuple(major, minor, patch),
            std::tuple(ROCSHMEM_VENDOR_MAJOR_VERSION, ROCSHMEM_VENDOR_MINOR_VERSION,
                       ROCSHMEM_VENDOR_PATCH_VERSION));
}
