// Kernel launches on the CPU executor. rocshmem-cc rewrites `k<<<config>>>(args)` as the expansion
// of `RSM_CPU_KERNEL(k)(config)(args)`, which queues a closure of the kernel and its arguments.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <tuple>
#include <type_traits>
#include <utility>

namespace rocshmem_detail::cpu {

struct LaunchConfig {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
};

template <class Kernel, class... Args>
hipError_t enqueue(const LaunchConfig &config, Kernel kernel, const Args &...args) {
  struct Closure {
    Kernel kernel;
    std::tuple<std::decay_t<Args>...> args;
  };
  const auto run = [](void *data) {
    auto *closure = static_cast<Closure *>(data);
    std::apply(closure->kernel, closure->args);
  };
  const auto destroy = [](void *data) { delete static_cast<Closure *>(data); };
  const void *identity = reinterpret_cast<const void *>(+run);
  if constexpr (std::is_pointer_v<Kernel>)
    identity = reinterpret_cast<const void *>(kernel);
  return rocshmem_cpu_launch({run, destroy, new Closure{kernel, {args...}}, identity}, config.grid,
                             config.block, config.shared_bytes, config.stream);
}

// Launches a kernel whose template arguments or overload depend on the call's arguments.
template <class Call> struct DeducingLaunch {
  LaunchConfig config;
  Call call;
  template <class... Args> void operator()(Args... args) const {
    cpu::enqueue(config, call, args...);
  }
};

// Launches a kernel of known type. Arguments such as NULL and {1, 2} convert as in a plain call.
template <class Call, class... Params> struct TypedLaunch {
  LaunchConfig config;
  Call call;
  void (*kernel)(Params...);
  void operator()(Params... args) const { cpu::enqueue(config, kernel, args...); }
  // The missing arguments have defaults, which only a call by name can supply.
  template <class... Args, class = std::enable_if_t<(sizeof...(Args) < sizeof...(Params))>>
  void operator()(Args... args) const {
    cpu::enqueue(config, call, args...);
  }
};

struct AsPointer {
  template <class... Params> auto operator()(void (*kernel)(Params...)) const { return kernel; }
};

template <class Call, class... Params>
TypedLaunch<Call, Params...> typed_launch(LaunchConfig config, Call call,
                                          void (*kernel)(Params...)) {
  return {config, call, kernel};
}

// `name` passes the kernel to a functor, which compiles only if the kernel is a single function.
// `call` calls the kernel by name, and so also works for overloads and templates.
template <class Name, class Call> auto kernel(Name name, Call call) {
  return [=](dim3 grid, dim3 block, size_t shared_bytes = 0, hipStream_t stream = nullptr) {
    const LaunchConfig config{grid, block, shared_bytes, stream};
    if constexpr (std::is_invocable_v<Name, AsPointer>)
      return cpu::typed_launch(config, call, name(AsPointer{}));
    else
      return DeducingLaunch<Call>{config, call};
  };
}

template <class... Params, size_t... Index>
hipError_t enqueue_packed(const LaunchConfig &config, void (*kernel)(Params...),
                          [[maybe_unused]] void **args, std::index_sequence<Index...>) {
  return cpu::enqueue(config, kernel, *static_cast<Params *>(args[Index])...);
}

} // namespace rocshmem_detail::cpu

#define RSM_CPU_KERNEL(...)                                                              \
  ::rocshmem_detail::cpu::kernel(                                                        \
      [&](auto rsm_as) -> decltype(rsm_as(__VA_ARGS__)) { return rsm_as(__VA_ARGS__); }, \
      [&](auto &...rsm_args) { __VA_ARGS__(rsm_args...); })

#define hipLaunchKernelGGL(name, grid, block, shared_bytes, stream, ...) \
  RSM_CPU_KERNEL(name)(grid, block, shared_bytes, stream)(__VA_ARGS__)

// The kernel must keep its type: a CPU cannot call a `const void *`.
template <class... Params>
hipError_t hipLaunchKernel(void (*kernel)(Params...), dim3 grid, dim3 block, void **args,
                           size_t shared_bytes = 0, hipStream_t stream = nullptr) {
  return rocshmem_detail::cpu::enqueue_packed({grid, block, shared_bytes, stream}, kernel, args,
                                              std::index_sequence_for<Params...>{});
}
