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
  ptrdiff_t files = 0, threads = 0, other_threads = 0, shared_mappings = 0;
  size_t heap_bytes = 0;

  static Holdings now() {
    namespace fs = std::filesystem;
    Holdings found;
    found.files = std::distance(fs::directory_iterator("/proc/self/fd"), {});
    std::string line;
    for (const auto &task : fs::directory_iterator("/proc/self/task"))
      if (std::getline(std::ifstream(task.path() / "comm"), line))
        ++(line.rfind("rocshmem-", 0) == 0 ? found.threads : found.other_threads);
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

// A world's host state is over 400 KB. A thread of the CPU executor's pool takes 144 KB at its
// first workgroup. The pool may have grown, and its newest threads may not have had one before.
inline void expect_nothing_left_since(const Holdings &before) {
  const Holdings after = Holdings::at_rest();
  EXPECT_EQ(after.threads, 0);
  EXPECT_EQ(after.files, before.files);
  EXPECT_EQ(after.shared_mappings, before.shared_mappings);
  const ptrdiff_t new_threads = std::max<ptrdiff_t>(after.other_threads - before.other_threads, 0);
  EXPECT_LE(after.heap_bytes, before.heap_bytes + (new_threads + 2) * (192 << 10));
}

} // namespace test
