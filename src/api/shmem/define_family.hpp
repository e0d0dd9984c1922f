// Defines the calls of one list as C++ functions. The includer sets RSM_FAMILY to the list's file,
// and RSM_FAMILY_CLASS to an unused name. There is no include guard: each list includes this file.
//
// An inline function costs compile time even if unused, because it instantiates the templates that
// it calls. So in a pass that compiles device code, the list is expanded twice. The first expansion
// defines the calls as friends of a class template, whose bodies are instantiated only on use. The
// second declares them outside the class, which makes them ordinary functions of the namespace.
//
//   Pass                    H (host)   D (device)   HD (both)
//   RSM_PASS_DEVICE         declared   friend       friend
//   RSM_PASS_HOST           inline     stub         inline, with the host's body
//   RSM_PASS_SINGLE (cpu)   inline     friend       friend, which picks a body at run time
//   RSM_PASS_PLAIN (C++)    inline     omitted      inline, with the host's body
#pragma GCC system_header

#include <rocshmem/rocshmem_common.hpp>

#include <rocshmem/detail/api/shmem/families_abi.h>
#if !RSM_PASS_PLAIN
#include <rocshmem/detail/api/shmem/device.hpp>
#endif

// The macros of this section are defined at the first inclusion, and serve every list.
#ifndef RSM_AFTER_CALL
#define RSM_DEVICE_CTX_DEFAULT ROCSHMEM_CTX_DEFAULT
#define RSM_DEVICE_CTX_GIVEN ctx

// Gives the arguments that follow `call`. The body passes a temporary for `call`, because g++ 12
// rejects a local variable in a friend that a class template defines.
#define RSM_AFTER_CALL(call, ...) , ##__VA_ARGS__
#define RSM_ON_DEVICE(RETURNS, RESULT, NAME, CTX, GROUP, OPERATION, ARGS) \
  RSM_CHECK_GROUP_CALL(GROUP, #NAME, RSM_DEVICE_CTX_##CTX, ARGS)          \
  RSM_RETURN_##RETURNS(RESULT) rocshmem_detail::OPERATION<GROUP>(Call(    \
      RSM_DEVICE_CTX_##CTX, #NAME, RSM_RETURNS_##RETURNS) RSM_AFTER_CALL ARGS) RSM_END_##RETURNS;
#define RSM_ON_HOST(RETURNS, RESULT, NAME, CTX, OPERATION, ARGS)           \
  RSM_RETURN_##RETURNS(RESULT) rocshmem_internal_##OPERATION(rsm_new_call( \
      RSM_HOST_CTX_##CTX, #NAME, RSM_RETURNS_##RETURNS) RSM_AFTER_CALL ARGS) RSM_END_##RETURNS;

#define RSM_OMIT(...)
#define RSM_DEFINE_H(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  inline RESULT NAME PARAMS { RSM_ON_HOST(RETURNS, RESULT, NAME, CTX, OPERATION, ARGS) }
#define RSM_DECLARE_H(RETURNS, RESULT, NAME, PARAMS, ...) RESULT NAME PARAMS;
#define RSM_DECLARE_D(RETURNS, RESULT, NAME, PARAMS, ...) __device__ RESULT NAME PARAMS;
#define RSM_DECLARE_HD(RETURNS, RESULT, NAME, PARAMS, ...) __host__ __device__ RESULT NAME PARAMS;
#define RSM_FRIEND_D(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  friend __device__ RESULT NAME PARAMS {                                         \
    RSM_ON_DEVICE(RETURNS, RESULT, NAME, CTX, GROUP, OPERATION, ARGS)            \
  }

#if RSM_PASS_SINGLE
#define RSM_FRIEND_HD(RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  friend RESULT NAME PARAMS {                                                     \
    if (RSM_IN_KERNEL())                                                          \
      RSM_ON_DEVICE(RETURNS, RESULT, NAME, CTX, GROUP, OPERATION, ARGS)           \
    else                                                                          \
      RSM_ON_HOST(RETURNS, RESULT, NAME, CTX, OPERATION, ARGS)                    \
  }
#else
#define RSM_FRIEND_HD(...) __host__ RSM_FRIEND_D(__VA_ARGS__)
#endif

// The host pass keeps a stub, for programs that bind a namespace-scope reference to a device call.
#define RSM_STUB_D(RETURNS, RESULT, NAME, PARAMS, ...) \
  __device__ inline RESULT NAME PARAMS { __builtin_unreachable(); }
#endif

namespace rocshmem {

#if RSM_PASS_DEVICE || RSM_PASS_SINGLE
#define RSM_FUNCTION_H RSM_OMIT
#define RSM_FUNCTION_D RSM_FRIEND_D
#define RSM_FUNCTION_HD RSM_FRIEND_HD
template <class Call, class Thread, class Wave, class Workgroup> struct RSM_FAMILY_CLASS {
#include RSM_FAMILY
};
// Instantiating the class makes its friends exist.
static_assert(sizeof(RSM_FAMILY_CLASS<rocshmem_detail::Call, rocshmem_detail::Thread,
                                      rocshmem_detail::Wave, rocshmem_detail::Workgroup>) > 0);
#undef RSM_FUNCTION_H
#undef RSM_FUNCTION_D
#undef RSM_FUNCTION_HD
#endif

#if RSM_PASS_DEVICE
#define RSM_FUNCTION_H RSM_DECLARE_H
#else
#define RSM_FUNCTION_H RSM_DEFINE_H
#endif
#if RSM_PASS_DEVICE || RSM_PASS_SINGLE
#define RSM_FUNCTION_D RSM_DECLARE_D
#define RSM_FUNCTION_HD RSM_DECLARE_HD
#elif RSM_PASS_HOST
#define RSM_FUNCTION_D RSM_STUB_D
#define RSM_FUNCTION_HD __host__ __device__ RSM_DEFINE_H
#else
#define RSM_FUNCTION_D RSM_OMIT
#define RSM_FUNCTION_HD RSM_DEFINE_H
#endif
#include RSM_FAMILY

} // namespace rocshmem

#undef RSM_FUNCTION_H
#undef RSM_FUNCTION_D
#undef RSM_FUNCTION_HD
#undef RSM_FAMILY
#undef RSM_FAMILY_CLASS
