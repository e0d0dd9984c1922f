// Where the library lets the executor hold its transfers back (ROCSHMEM_CPU_SHUFFLE), and compare
// the calls of a group's threads (ROCSHMEM_CHECK). common/unsupervised.hpp is a GPU's version.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <type_traits>

namespace rocshmem_detail::cpu {

// The first lane hands over the whole transfer. A grid's is left alone: its kernel ends at once.
template <class Group, class Shape>
bool hold(int kind, char *to, const char *from, const Shape &shape, int pe) {
  if (rocshmem_cpu_shuffle_seed == 0 || Group::share().lanes != Group::size())
    return false;
  rsm_cpu_transfer transfer{kind, pe, to, from, {shape.run, {}}};
  for (int i = 0; i < RSM_MAX_LEVELS; ++i)
    transfer.shape.levels[i] = shape.level(i);
  rocshmem_cpu_hold(Group::lane() == 0 ? &transfer : nullptr, Group::size());
  return true;
}

template <class T> rsm_cpu_argument as_argument([[maybe_unused]] T value) {
  if constexpr (std::is_pointer_v<T>)
    return {reinterpret_cast<uintptr_t>(value), true};
  else if constexpr (std::is_empty_v<T>)
    return {0, false};
  else
    return {static_cast<uint64_t>(value), false};
}

template <class... Values>
__attribute__((cold, noinline)) void meet(bool whole_block, const char *name,
                                          const char *argument_names, Values... values) {
  const rsm_cpu_argument arguments[] = {cpu::as_argument(values)...};
  const rsm_cpu_group_call call{name, argument_names, arguments, sizeof...(Values), whole_block};
  rocshmem_cpu_meet(&call);
}

} // namespace rocshmem_detail::cpu

// A statement that opens a public call. ARGS is (call, ...), where `call` stands for CONTEXT. A
// thread's form gets none, which saves compile time.
#define RSM_MEET(GROUP, ...) RSM_MEET_##GROUP(GROUP, __VA_ARGS__)
#define RSM_MEET_Thread(...)
#define RSM_MEET_Wave RSM_MEET_Workgroup
#define RSM_MEET_Workgroup(GROUP, NAME, CONTEXT, ARGS) \
  rocshmem_detail::platform::meet<GROUP>(NAME, #ARGS, CONTEXT.team_opaque RSM_MEET_REST ARGS);
#define RSM_MEET_REST(call, ...) , ##__VA_ARGS__

namespace rocshmem_detail::platform {

template <class Group, class... Values>
void meet(const char *name, const char *argument_names, Values... values) {
  if (!Group::kAlone && rocshmem_cpu_checks)
    cpu::meet(Group::kWholeWorkgroup, name, argument_names, values...);
}

template <class Group, class Shape>
bool hold_put(char *to, const char *from, const Shape &shape, int pe, bool blocks) {
  return cpu::hold<Group>(blocks ? RSM_CPU_PUT : RSM_CPU_PUT_NBI, to, from, shape, pe);
}

template <class Group, class Shape>
bool hold_get(char *to, const char *from, const Shape &shape, int pe, bool blocks) {
  if (blocks || !cpu::hold<Group>(RSM_CPU_GET_NBI, to, from, shape, pe))
    return false;
  rocshmem_cpu_yield(); // A program may poll with it.
  return true;
}

inline bool hold_store(char *to, size_t bytes, uint64_t bits, int pe) {
  if (rocshmem_cpu_shuffle_seed == 0)
    return false;
  const rsm_cpu_transfer transfer{RSM_CPU_PUT,
                                  pe,
                                  to,
                                  reinterpret_cast<const char *>(&bits),
                                  {bytes, {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}}}};
  rocshmem_cpu_hold(&transfer, 1);
  return true;
}

inline void complete_held() {
  if (rocshmem_cpu_shuffle_seed != 0)
    rocshmem_cpu_land_held();
}

inline void release_as_fence() {
  if (rocshmem_cpu_shuffle_seed != 0)
    rocshmem_cpu_order_held();
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

inline void release_before_atomic(int pe, bool /*writes*/) {
  if (rocshmem_cpu_shuffle_seed != 0)
    rocshmem_cpu_land_before_atomic(pe);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

} // namespace rocshmem_detail::platform
