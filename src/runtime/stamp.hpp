// Defines, as C++ functions, the calls listed in the file that RSM_FAMILY names. Included once for
// each family.
//
// An inline function costs compile time even if unused, because it instantiates what it calls. So
// where a pass compiles device code, the calls are friends defined in a class template, whose
// bodies are instantiated only on use, and are then declared again outside it, which makes them
// ordinary functions of the namespace.
#pragma GCC system_header

#include <rocshmem/detail/runtime/stamp_abi.h>

#include <rocshmem/detail/core/context.hpp>
#if !RSM_PASS_PLAIN
#include <rocshmem/detail/runtime/device.hpp>
#endif

#ifndef RSM_DEVICE_BODY
#define RSM_DEVICE_CTX_DEFAULT ROCSHMEM_CTX_DEFAULT
#define RSM_DEVICE_CTX_GIVEN ctx
// `call` becomes a temporary, because g++ 12 rejects a local variable in such a friend.
#define RSM_AFTER_CALL(call, ...) , ##__VA_ARGS__
#define RSM_DEVICE_BODY(RETURNS, RESULT, NAME, CTX, GROUP, OPERATION, ARGS)                   \
  {                                                                                           \
    RSM_RETURN_##RETURNS(RESULT, rocshmem_detail::OPERATION<GROUP>(                           \
                                     Call(RSM_DEVICE_CTX_##CTX, #NAME, RSM_RETURNS_##RETURNS) \
                                         RSM_AFTER_CALL ARGS));                               \
  }
#define RSM_HOST_BODY(RETURNS, RESULT, NAME, CTX, OPERATION, ARGS)                            \
  {                                                                                           \
    RSM_RETURN_##RETURNS(                                                                     \
        RESULT, rocshmem_internal_##OPERATION(                                                \
                    {RSM_HOST_CTX_##CTX, #NAME, RSM_RETURNS_##RETURNS} RSM_AFTER_CALL ARGS)); \
  }

#define RSM_SPACE_H
#if RSM_PASS_PLAIN
#define RSM_SPACE_HD
#else
#define RSM_SPACE_D __device__
#define RSM_SPACE_HD __host__ __device__
#endif

// Each picks from a device body and a host body, given in parentheses.
#define RSM_BODY_H(DEVICE, HOST) RSM_UNPACK HOST
#if RSM_PASS_DEVICE
#define RSM_BODY_D(DEVICE, HOST) RSM_UNPACK DEVICE
#define RSM_BODY_HD RSM_BODY_D
#elif RSM_PASS_SINGLE
#define RSM_BODY_D(DEVICE, HOST) RSM_UNPACK DEVICE
#define RSM_BODY_HD(DEVICE, HOST)            \
  {                                          \
    if (RSM_IN_KERNEL())                     \
      RSM_UNPACK DEVICE else RSM_UNPACK HOST \
  }
#else
// The host pass keeps a stub, for programs that bind a reference to a device call at namespace
// scope.
#define RSM_BODY_D(DEVICE, HOST) \
  {                              \
    __builtin_unreachable();     \
  }
#define RSM_BODY_HD RSM_BODY_H
#endif

#define RSM_DEFINITION(WHERE, RETURNS, RESULT, NAME, PARAMS, CTX, GROUP, OPERATION, ARGS) \
  RSM_SPACE_##WHERE inline RESULT NAME PARAMS RSM_BODY_##WHERE(                           \
      (RSM_DEVICE_BODY(RETURNS, RESULT, NAME, CTX, GROUP, OPERATION, ARGS)),              \
      (RSM_HOST_BODY(RETURNS, RESULT, NAME, CTX, OPERATION, ARGS)))
#define RSM_IF_HOST_H(...) __VA_ARGS__
#define RSM_IF_HOST_HD(...) __VA_ARGS__
#define RSM_IF_HOST_D(...)
#endif

namespace rocshmem {

#if RSM_PASS_DEVICE || RSM_PASS_SINGLE
template <class Call, class Thread, class Wave, class Workgroup> struct RSM_FAMILY_CLASS {
#define RSM_FUNCTION(...) friend RSM_DEFINITION(__VA_ARGS__)
#include RSM_FAMILY
#undef RSM_FUNCTION
};
static_assert(sizeof(RSM_FAMILY_CLASS<rocshmem_detail::Call, rocshmem_detail::Thread,
                                      rocshmem_detail::Wave, rocshmem_detail::Workgroup>) > 0);
#define RSM_FUNCTION(WHERE, RETURNS, RESULT, NAME, PARAMS, ...) \
  RSM_SPACE_##WHERE inline RESULT NAME PARAMS;
#elif RSM_PASS_HOST
#define RSM_FUNCTION RSM_DEFINITION
#else
#define RSM_FUNCTION(WHERE, ...) RSM_IF_HOST_##WHERE(RSM_DEFINITION(WHERE, __VA_ARGS__))
#endif
#include RSM_FAMILY
#undef RSM_FUNCTION

} // namespace rocshmem

#undef RSM_FAMILY
#undef RSM_FAMILY_CLASS
