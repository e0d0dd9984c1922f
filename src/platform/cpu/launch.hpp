// Kernel launches on the CPU executor. rocshmem-cc rewrites `k<<<config>>>(args)` as the expansion
// of `RSM_CPU_KERNEL(k)(config)(args)`, which queues a closure of the kernel and its arguments.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <tuple>
#include <type_traits>
#include <utility>

namespace rocshmem_detail::cpu {

using LaunchConfig = rsm_cpu_launch_config;

// `address` is the kernel's, or null if that is not known.
template <class Kernel, class... Args>
hipError_t enqueue(const LaunchConfig &config, const void *address, Kernel kernel,
                   const Args &...args) {
  struct Closure {
    Kernel kernel;
    std::tuple<std::decay_t<Args>...> args;
  };
  const auto run = [](void *data) {
    auto *closure = static_cast<Closure *>(data);
    std::apply(closure->kernel, closure->args);
  };
  const auto destroy = [](void *data) { delete static_cast<Closure *>(data); };
  const void *identity = address != nullptr ? address : reinterpret_cast<const void *>(+run);
  return rocshmem_cpu_launch({run, destroy, new Closure{kernel, {args...}}, identity}, &config);
}

template <class... Params> struct AddressIfTaking {
  const void *operator()(void (*kernel)(Params...)) const {
    return reinterpret_cast<const void *>(kernel);
  }
};

// Launches a kernel whose template arguments or overload depend on the call's arguments.
template <class Name, class Call> struct DeducingLaunch {
  LaunchConfig config;
  Name name;
  Call call;
  template <class... Args> void operator()(Args... args) const {
    const void *address = nullptr;
    if constexpr (std::is_invocable_v<Name, AddressIfTaking<Args...>>)
      address = name(AddressIfTaking<Args...>{});
    cpu::enqueue(config, address, call, args...);
  }
};

// Launches a kernel of known type. Arguments such as NULL and {1, 2} convert as in a plain call.
template <class Call, class... Params> struct TypedLaunch {
  LaunchConfig config;
  Call call;
  void (*kernel)(Params...);
  void operator()(Params... args) const {
    cpu::enqueue(config, reinterpret_cast<const void *>(kernel), kernel, args...);
  }
  // The missing arguments have defaults, which only a call by name can supply.
  template <class... Args, class = std::enable_if_t<(sizeof...(Args) < sizeof...(Params))>>
  void operator()(Args... args) const {
    cpu::enqueue(config, reinterpret_cast<const void *>(kernel), call, args...);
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
    const LaunchConfig config{grid, block, shared_bytes, stream, false};
    if constexpr (std::is_invocable_v<Name, AsPointer>)
      return cpu::typed_launch(config, call, name(AsPointer{}));
    else
      return DeducingLaunch<Name, Call>{config, name, call};
  };
}

template <class... Params> struct UntypedLaunch {
  // As ihipModuleSymbol_t::launch. Packed arguments lie as the fields of a structure do.
  static hipError_t launch(const void *address, const LaunchConfig *config, void **args,
                           [[maybe_unused]] char *packed, size_t packed_bytes) {
    size_t end = 0;
    [[maybe_unused]] const auto next = [&](size_t bytes, size_t alignment) {
      end = (end + alignment - 1) / alignment * alignment + bytes;
      return end <= packed_bytes ? packed + (end - bytes) : nullptr;
    };
    void *unpacked[] = {next(sizeof(Params), alignof(Params))...,
                        nullptr}; // NOLINT(bugprone-sizeof-expression)
    if (args == nullptr && end > packed_bytes)
      return hipErrorInvalidValue;
    return with(*config, address, args != nullptr ? args : unpacked,
                std::index_sequence_for<Params...>{});
  }

  template <size_t... Index>
  static hipError_t with(const LaunchConfig &config, const void *address,
                         [[maybe_unused]] void **args, std::index_sequence<Index...>) {
    if constexpr ((std::is_copy_constructible_v<std::decay_t<Params>> && ...))
      return cpu::enqueue(config, address,
                          reinterpret_cast<void (*)(Params...)>(const_cast<void *>(address)),
                          *static_cast<std::decay_t<Params> *>(args[Index])...);
    else
      return hipErrorNotSupported;
  }
};

template <class... Params> constexpr auto launcher_for(void (* /*kernel*/)(Params...)) {
  return UntypedLaunch<Params...>::launch;
}

// rocshmem-cc puts these into a kernel's body (tools/rocshmem_cc/kernels.py). To name a flag there
// is to have the executor told when the program is loaded. It is hidden, so that each module has
// its own.
template <auto kKernel, unsigned kMostThreads> struct __attribute__((visibility("hidden"))) Kernel {
  static bool describe(size_t more_shared_bytes) {
    static size_t shared_bytes;
    const ihipModuleSymbol_t kernel{reinterpret_cast<const void *>(kKernel), kMostThreads,
                                    shared_bytes += more_shared_bytes, launcher_for(kKernel)};
    return rocshmem_cpu_describe_kernel(&kernel);
  }

  // Declaration 0 is the kernel itself, and the others are its __shared__ ones.
  template <int kDeclaration, size_t kSharedBytes> struct Has {
    static inline const bool described = describe(kSharedBytes);
  };
};

// Takes the arguments of __launch_bounds__.
template <class... Others>
constexpr unsigned most_threads(unsigned first = RSM_CPU_MAX_THREADS, Others... /*others*/) {
  return first;
}

// Catches a launch that could not be refused, because its kernel's address was not known.
inline void check_threads(unsigned most, const char *kernel) {
  if (blockDim.x * blockDim.y * blockDim.z > most)
    rocshmem_cpu_fail(kernel,
                      "it was launched with more threads than its __launch_bounds__ allow.");
}

} // namespace rocshmem_detail::cpu

#define RSM_CPU_KERNEL(...)                                                              \
  ::rocshmem_detail::cpu::kernel(                                                        \
      [&](auto rsm_as) -> decltype(rsm_as(__VA_ARGS__)) { return rsm_as(__VA_ARGS__); }, \
      [&](auto &...rsm_args) { __VA_ARGS__(rsm_args...); })

#define hipLaunchKernelGGL(name, grid, block, shared_bytes, stream, ...) \
  RSM_CPU_KERNEL(name)(grid, block, shared_bytes, stream)(__VA_ARGS__)

// These forms also work for a kernel that rocshmem-cc has not translated.
#define RSM_CPU_TYPED_LAUNCH(NAME, IS_COOPERATIVE)                                            \
  template <class... Params>                                                                  \
  hipError_t NAME(void (*kernel)(Params...), dim3 grid, dim3 block, void **args,              \
                  size_t shared_bytes = 0, hipStream_t stream = nullptr) {                    \
    const rsm_cpu_launch_config config{grid, block, shared_bytes, stream, IS_COOPERATIVE};    \
    return rocshmem_detail::cpu::launcher_for(kernel)(reinterpret_cast<const void *>(kernel), \
                                                      &config, args, nullptr, 0);             \
  }
RSM_CPU_TYPED_LAUNCH(hipLaunchKernel, false)
RSM_CPU_TYPED_LAUNCH(hipLaunchCooperativeKernel, true)
#undef RSM_CPU_TYPED_LAUNCH
