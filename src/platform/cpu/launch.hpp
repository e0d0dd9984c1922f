// Launches. rocshmem-cc turns `k<<<shape>>>(args)` to `kernel(<two lambdas round k>)(shape)(args)`.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <tuple>
#include <type_traits>
#include <utility>

namespace rocshmem_detail::cpu {

struct LaunchShape {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
};

template <class Kernel, class... Args>
hipError_t enqueue(const LaunchShape &shape, Kernel kernel, const Args &...args) {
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
  return rocshmem_cpu_launch({run, destroy, new Closure{kernel, {args...}}, identity}, shape.grid,
                             shape.block, shape.shared_bytes, shape.stream);
}

// For a kernel whose template arguments or overload depend on the call's arguments.
template <class Call> struct DeducingLaunch {
  LaunchShape shape;
  Call call;
  template <class... Args> void operator()(Args... args) const {
    cpu::enqueue(shape, call, args...);
  }
};

// For a kernel of known type, so that arguments such as NULL and {1, 2} convert as in a plain call.
template <class Call, class... Params> struct TypedLaunch {
  LaunchShape shape;
  Call call;
  void (*kernel)(Params...);
  void operator()(Params... args) const { cpu::enqueue(shape, kernel, args...); }
  // The rest are default arguments, which only a call by name knows.
  template <class... Args, class = std::enable_if_t<(sizeof...(Args) < sizeof...(Params))>>
  void operator()(Args... args) const {
    cpu::enqueue(shape, call, args...);
  }
};

struct AsPointer {
  template <class... Params> auto operator()(void (*kernel)(Params...)) const { return kernel; }
};

template <class Call, class... Params>
TypedLaunch<Call, Params...> typed_launch(LaunchShape shape, Call call, void (*kernel)(Params...)) {
  return {shape, call, kernel};
}

template <class Name, class Call> auto kernel(Name name, Call call) {
  return [=](dim3 grid, dim3 block, size_t shared_bytes = 0, hipStream_t stream = nullptr) {
    const LaunchShape shape{grid, block, shared_bytes, stream};
    if constexpr (std::is_invocable_v<Name, AsPointer>)
      return cpu::typed_launch(shape, call, name(AsPointer{}));
    else
      return DeducingLaunch<Call>{shape, call};
  };
}

template <class... Params, size_t... Index>
hipError_t enqueue_packed(const LaunchShape &shape, void (*kernel)(Params...),
                          [[maybe_unused]] void **args, std::index_sequence<Index...>) {
  return cpu::enqueue(shape, kernel, *static_cast<Params *>(args[Index])...);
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
