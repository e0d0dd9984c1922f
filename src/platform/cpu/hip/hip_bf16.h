/* HIP's bfloat16 types on the CPU executor. */
#pragma once

#define RSM_SHORT __hip_bfloat16
#define RSM_PAIR __hip_bfloat162
#define RSM_NAMED(before, after) before##bfloat16##after
#define RSM_FORMAT (rocshmem_detail::hip::FloatFormat{7, 127})
#include <rocshmem/detail/platform/short_float.hpp>

inline __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 both) { return {both, both}; }
inline __hip_bfloat16 __int2bfloat16_rn(int value) { return value; }

#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
