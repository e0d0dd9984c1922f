// The hooks through which the CPU executor delays the library's transfers (ROCSHMEM_CPU_SHUFFLE),
// and compares the calls of a group's lanes (ROCSHMEM_CHECK). src/platform/README.md gives the
// contract of each, and common/no_executor_hooks.hpp has the versions for a GPU.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <type_traits>

namespace rocshmem_detail::cpu {

// The group's first lane hands the whole transfer to the executor. A transfer that several
// workgroups share is not delayed, because their kernel ends straight afterwards.
template <class Group, class Shape>
bool delay(int kind, char *to, const char *from, const Shape &shape, int pe) {
  if (rocshmem_cpu_shuffle_seed == 0 || Group::share().lanes != Group::size())
    return false;
  rsm_cpu_transfer transfer{kind, pe, to, from, {shape.run, {}}};
  for (int i = 0; i < RSM_MAX_LEVELS; ++i)
    transfer.shape.levels[i] = shape.level(i);
  rocshmem_cpu_delay(Group::lane() == 0 ? &transfer : nullptr, Group::size());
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
__attribute__((cold, noinline)) void check_call(bool whole_workgroup, const char *name,
                                                const char *argument_names, Values... values) {
  const rsm_cpu_argument arguments[] = {cpu::as_argument(values)...};
  const rsm_cpu_group_call call{name, argument_names, arguments, sizeof...(Values),
                                whole_workgroup};
  rocshmem_cpu_check_call(&call);
}

} // namespace rocshmem_detail::cpu

// The first statement of a public call. ARGS is (call, ...), and CONTEXT's team is compared in
// place of `call`. The macro is empty for the Thread group, which saves compile time.
#define RSM_CHECK_GROUP_CALL(GROUP, ...) RSM_CHECK_CALL_OF_##GROUP(GROUP, __VA_ARGS__)
#define RSM_CHECK_CALL_OF_Thread(...)
#define RSM_CHECK_CALL_OF_Wave RSM_CHECK_CALL_OF_Workgroup
#define RSM_CHECK_CALL_OF_Workgroup(GROUP, NAME, CONTEXT, ARGS)   \
  rocshmem_detail::platform::check_group_call<GROUP>(NAME, #ARGS, \
                                                     CONTEXT.team_opaque RSM_AFTER_FIRST ARGS);
#define RSM_AFTER_FIRST(call, ...) , ##__VA_ARGS__

namespace rocshmem_detail::platform {

template <class Group, class... Values>
void check_group_call(const char *name, const char *argument_names, Values... values) {
  if (!Group::kAlone && rocshmem_cpu_checks)
    cpu::check_call(Group::kWholeWorkgroup, name, argument_names, values...);
}

template <class Group, class Shape>
bool delay_put(char *to, const char *from, const Shape &shape, int pe, bool blocking) {
  return cpu::delay<Group>(blocking ? RSM_CPU_PUT : RSM_CPU_PUT_NBI, to, from, shape, pe);
}

template <class Group, class Shape>
bool delay_get(char *to, const char *from, const Shape &shape, int pe, bool blocking) {
  if (blocking || !cpu::delay<Group>(RSM_CPU_GET_NBI, to, from, shape, pe))
    return false;
  rocshmem_cpu_yield(); // A program may poll with a get.
  return true;
}

inline bool delay_store(char *to, size_t bytes, uint64_t bits, int pe) {
  if (rocshmem_cpu_shuffle_seed == 0)
    return false;
  const rsm_cpu_transfer transfer{RSM_CPU_PUT,
                                  pe,
                                  to,
                                  reinterpret_cast<const char *>(&bits),
                                  {bytes, {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}}}};
  rocshmem_cpu_delay(&transfer, 1);
  return true;
}

inline void deliver_delayed() {
  if (rocshmem_cpu_shuffle_seed != 0)
    rocshmem_cpu_deliver_all();
}

inline void release_as_fence() {
  if (rocshmem_cpu_shuffle_seed != 0)
    rocshmem_cpu_fence_delayed();
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

inline void release_before_atomic(int pe, bool /*writes*/) {
  if (rocshmem_cpu_shuffle_seed != 0)
    rocshmem_cpu_deliver_before_atomic(pe);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

} // namespace rocshmem_detail::platform
