// The fibers that lanes run on: their stacks, and the switch between them. If the program has
// AddressSanitizer, it is told of each switch.
#pragma once

#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>
#include <cstdint>

#include "executor/executor.h"
#include "executor/sanitizer.h"

extern "C" {
__attribute__((weak, visibility("default"))) void
__sanitizer_start_switch_fiber(void **fake_stack, const void *bottom, size_t bytes);
__attribute__((weak, visibility("default"))) void
__sanitizer_finish_switch_fiber(void *fake_stack, const void **bottom, size_t *bytes);
}

namespace rocshmem_detail::cpu {

namespace context = boost::context::detail;

// The assembly routines, which are all that the library takes from Boost. Newer headers declare
// only C++ wrappers around them.
extern "C" {
context::fcontext_t make_fcontext(void *sp, size_t size, void (*fn)(context::transfer_t));
context::transfer_t jump_fcontext(context::fcontext_t to, void *vp);
}

// A stack is an odd number of cache lines, so that the stacks' tops fall in different cache sets.
constexpr size_t kStackBytes = RSM_CPU_STACK_BYTES + 5 * 64;

class Fiber {
public:
  using Entry = void (*)(context::transfer_t);

  // A guard page for each stack would exceed the limit on a process's mappings, so the stack's
  // lowest word is a canary instead.
  void prepare(char *bottom, Entry entry) {
    bottom_ = bottom;
    bytes_ = kStackBytes;
    canary_ = reinterpret_cast<uint64_t *>(bottom);
    *canary_ = kCanary;
    context_ = cpu::make_fcontext(bottom + kStackBytes, kStackBytes, entry);
  }

  void switch_to(Fiber &next) {
    if (canary_ != nullptr && (*canary_ != kCanary || __builtin_frame_address(0) < bottom_))
      rocshmem_cpu_fail("the CPU executor", "a kernel's thread overran its 256 KiB stack. Move "
                                            "large arrays to __shared__ or global memory.");
    void *fake_stack = nullptr;
    if (__sanitizer_start_switch_fiber != nullptr)
      __sanitizer_start_switch_fiber(&fake_stack, next.bottom_, next.bytes_);
    arrive(cpu::jump_fcontext(next.context_, this), fake_stack);
  }

  [[nodiscard]] bool holds(const void *address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(bottom_) < bytes_;
  }

  // The first thing to run after a switch: it stores where the previous fiber stopped.
  static void arrive(context::transfer_t from, void *fake_stack) {
    auto *previous = static_cast<Fiber *>(from.data);
    previous->context_ = from.fctx;
    if (__sanitizer_finish_switch_fiber != nullptr)
      __sanitizer_finish_switch_fiber(fake_stack, &previous->bottom_, &previous->bytes_);
  }

private:
  static constexpr uint64_t kCanary = 0x5ac3'7e19'd04b'86f2;

  context::fcontext_t context_ = nullptr;
  const void *bottom_ = nullptr;
  size_t bytes_ = 0;
  uint64_t *canary_ = nullptr;
};

// The fibers of one thread, made on demand in one mapping that takes memory only where it is used.
class FiberPool {
public:
  Fiber &take(Fiber::Entry entry) {
    if (idle_count_ > 0)
      return *idle_[--idle_count_];
    if (stacks_ == nullptr)
      stacks_ = map_stacks();
    Fiber &fiber = fibers_[made_];
    fiber.prepare(stacks_ + ++made_ * kStackBytes, entry);
    return fiber;
  }

  void give_back(Fiber &fiber) { idle_[idle_count_++] = &fiber; }

  // Drops every fiber, even in the middle of a call. None of them may be running.
  void drop_all() {
    rsm_cpu_limit_accesses(stacks_ + kStackBytes, made_ * kStackBytes, made_ * kStackBytes);
    made_ = idle_count_ = 0;
  }

private:
  // One spare stack lies lowest, so that the first fiber's overrun is caught like any other's.
  static char *map_stacks() {
    constexpr size_t kBytes = (RSM_CPU_MAX_THREADS + 1) * kStackBytes;
    void *stacks = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stacks == MAP_FAILED)
      rocshmem_cpu_fail(
          "the CPU executor",
          "cannot reserve 257 MiB of address space for a workgroup's stacks. Raise `ulimit -v`.");
    madvise(stacks, kBytes, MADV_NOHUGEPAGE);
    return static_cast<char *>(stacks);
  }

  char *stacks_ = nullptr;
  size_t made_ = 0;
  size_t idle_count_ = 0;
  Fiber fibers_[RSM_CPU_MAX_THREADS];
  Fiber *idle_[RSM_CPU_MAX_THREADS] = {};
};

} // namespace rocshmem_detail::cpu
