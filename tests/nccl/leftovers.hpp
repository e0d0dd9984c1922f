// What a process holds, so that a test can see that communicators leave nothing behind.
#pragma once

#include <gtest/gtest.h>
#include <malloc.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace test {

struct Holdings {
  ptrdiff_t files = 0, threads = 0, shared_mappings = 0;
  size_t heap_bytes = 0;

  static Holdings now() {
    namespace fs = std::filesystem;
    Holdings found;
    found.files = std::distance(fs::directory_iterator("/proc/self/fd"), {});
    std::string line;
    for (const auto &task : fs::directory_iterator("/proc/self/task"))
      if (std::getline(std::ifstream(task.path() / "comm"), line))
        found.threads += line.rfind("rocshmem-", 0) == 0 ? 1 : 0;
    for (std::ifstream maps("/proc/self/maps"); std::getline(maps, line);)
      found.shared_mappings += line.find("memfd:") != std::string::npos ? 1 : 0;
    const auto heap = mallinfo2();
    found.heap_bytes = heap.uordblks + heap.hblkhd;
    return found;
  }

  // The thread that serves ids ends a moment after its last one.
  static Holdings at_rest() {
    for (int tries = 0; tries < 500 && now().threads > 0; ++tries)
      usleep(10000);
    return now();
  }
};

// A world's host state alone is over 400 KB. The allowance is for the runtime's pools.
inline void expect_nothing_left_since(const Holdings &before) {
  const Holdings after = Holdings::at_rest();
  EXPECT_EQ(after.threads, 0);
  EXPECT_EQ(after.files, before.files);
  EXPECT_EQ(after.shared_mappings, before.shared_mappings);
  EXPECT_LE(after.heap_bytes, before.heap_bytes + (384 << 10));
}

} // namespace test
