// The builtins of AMD's compiler, and HIP's lane and bit calls that CUDA lacks. The platform has
// defined these in rocshmem_detail::hip, where `line` tells call sites apart:
//
//   active_lanes(line)            the mask of the lanes that make this call together
//   read_first(value, line)       the first such lane's value
//   read_lane(value, lane, line)  that lane's value, or 0 if it does not make the call
//   ballot(predicate, line)
//   sync_wave(line)
//   fence(is_local)               a two-way fence, for the workgroup or else for the system
//   pause(nanoseconds)
#pragma once

#include <stdint.h>
#include <string.h>

#define RSM_HIP_LINE int line = __builtin_LINE()

namespace rocshmem_detail::hip {

// Moves a value between lanes, 64 bits at a time.
template <class T, class Move> __device__ T move_bits(T value, Move move) {
  uint64_t words[(sizeof value + 7) / 8] = {};
  memcpy(words, &value, sizeof value);
  for (uint64_t &word : words)
    word = move(word);
  memcpy(static_cast<void *>(&value), words, sizeof value);
  return value;
}

// The lane that DPP's `control` makes `lane` read, or -1 if that is outside its row.
__device__ constexpr int dpp_source(int control, int lane) {
  const int column = lane % 16;
  const int by = control % 16;
  if (control < 0x100)
    return lane - lane % 4 + (control >> 2 * (lane % 4) & 3);
  switch (control - by) {
  case 0x100: return column + by < 16 ? lane + by : -1;    // row_shl
  case 0x110: return column >= by ? lane - by : -1;        // row_shr
  case 0x120: return lane - column + ((column - by) & 15); // row_ror
  case 0x150: return lane - column + by;                   // row_newbcast
  default: break;
  }
  switch (control) {
  case 0x130: return lane + 1 < warpSize ? lane + 1 : -1; // wave_shl
  case 0x134: return (lane + 1) % warpSize;               // wave_rol
  case 0x138: return lane - 1;                            // wave_shr
  case 0x13c: return (lane + warpSize - 1) % warpSize;    // wave_ror
  case 0x140: return lane ^ 15;                           // row_mirror
  case 0x141: return lane ^ 7;                            // row_half_mirror
  case 0x142: return lane - column - 1;                   // row_bcast15
  case 0x143: return lane >= 32 ? 31 : -1;                // row_bcast31
  default: return -1;
  }
}

// The same for ds_swizzle's pattern, which permutes quads or masks a lane's five low bits.
__device__ constexpr int swizzle_source(int pattern, int lane) {
  return (pattern & 0x8000) != 0
             ? dpp_source(pattern & 0xff, lane)
             : (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
}

} // namespace rocshmem_detail::hip

// Ordering.

template <class... AddressSpaces>
__device__ void rsm_hip_fence(const char *scope, AddressSpaces... /*only*/) {
  // The scopes are singlethread, wavefront, workgroup, agent, and none for the system.
  rocshmem_detail::hip::fence(scope[0] == 's' || scope[0] == 'w');
}
#define __builtin_amdgcn_fence(order, ...) \
  ((void)RSM_HIP_CHECK_ORDER(kFence, order), rsm_hip_fence(__VA_ARGS__))

__device__ inline void __builtin_amdgcn_s_barrier() { __syncthreads(); }
__device__ inline void __builtin_amdgcn_wave_barrier(RSM_HIP_LINE) {
  rocshmem_detail::hip::sync_wave(line);
}

// A program waits for its stores in order to publish them, which takes a fence elsewhere.
__device__ inline void __builtin_amdgcn_s_waitcnt(int /*counts*/) {
  rocshmem_detail::hip::fence(false);
}

// The unit is 64 cycles.
__device__ inline void __builtin_amdgcn_s_sleep(int units) {
  rocshmem_detail::hip::pause(32U * static_cast<unsigned>(units));
}

__device__ inline void __builtin_amdgcn_sched_barrier(int /*mask*/) {}
__device__ inline void __builtin_amdgcn_s_setprio(short /*priority*/) {}

// Lanes.

__device__ inline unsigned __builtin_amdgcn_wavefrontsize() { return warpSize; }
__device__ inline uint64_t __builtin_amdgcn_read_exec(RSM_HIP_LINE) {
  return rocshmem_detail::hip::active_lanes(line);
}
__device__ inline uint32_t __builtin_amdgcn_read_exec_lo(RSM_HIP_LINE) {
  return static_cast<uint32_t>(__builtin_amdgcn_read_exec(line));
}
__device__ inline uint32_t __builtin_amdgcn_read_exec_hi(RSM_HIP_LINE) {
  return static_cast<uint32_t>(__builtin_amdgcn_read_exec(line) >> 32);
}
__device__ inline uint64_t __builtin_amdgcn_ballot_w64(bool predicate, RSM_HIP_LINE) {
  return rocshmem_detail::hip::ballot(predicate, line);
}
__device__ inline uint32_t __builtin_amdgcn_ballot_w32(bool predicate, RSM_HIP_LINE) {
  return static_cast<uint32_t>(rocshmem_detail::hip::ballot(predicate, line));
}
__device__ inline unsigned long long __ballot64(int predicate, RSM_HIP_LINE) {
  return rocshmem_detail::hip::ballot(predicate != 0, line);
}

__device__ inline int __builtin_amdgcn_readfirstlane(int value, RSM_HIP_LINE) {
  return static_cast<int>(rocshmem_detail::hip::read_first(static_cast<uint32_t>(value), line));
}

__device__ inline int __builtin_amdgcn_readlane(int value, int lane, RSM_HIP_LINE) {
  return static_cast<int>(
      rocshmem_detail::hip::read_lane(static_cast<uint32_t>(value), lane & (warpSize - 1), line));
}

// These two name a lane by four times its number.
__device__ inline int __builtin_amdgcn_ds_bpermute(int address, int value, RSM_HIP_LINE) {
  return __builtin_amdgcn_readlane(value, address >> 2, line);
}

__device__ inline int __builtin_amdgcn_ds_permute(int address, int value, RSM_HIP_LINE) {
  const auto to = static_cast<unsigned>(address >> 2 & (warpSize - 1));
  uint64_t senders = rocshmem_detail::hip::ballot(true, line);
  for (int bit = 1; bit < warpSize; bit *= 2) {
    const uint64_t with_bit = rocshmem_detail::hip::ballot((to & bit) != 0, line);
    senders &= (__lane_id() & bit) != 0 ? with_bit : ~with_bit;
  }
  const int sent = __builtin_amdgcn_readlane(value, 63 - __clzll(senders), line);
  return senders != 0 ? sent : 0;
}

__device__ inline int __builtin_amdgcn_ds_swizzle(int value, int pattern, RSM_HIP_LINE) {
  return __builtin_amdgcn_readlane(
      value, rocshmem_detail::hip::swizzle_source(pattern, static_cast<int>(__lane_id())), line);
}

// A lane keeps `old` if the masks leave it out, or if it has no source and does not ask for 0 then.
template <class T>
__device__ T __builtin_amdgcn_update_dpp(std::common_type_t<T> old, T value, int control,
                                         int row_mask, int bank_mask, bool zeroes, RSM_HIP_LINE) {
  using namespace rocshmem_detail::hip;
  const auto lane = static_cast<int>(__lane_id());
  const int from = dpp_source(control, lane);
  const uint64_t present = ballot(true, line);
  const T moved =
      move_bits(value, [&](uint64_t word) { return read_lane(word, from & (warpSize - 1), line); });
  if ((row_mask >> lane / 16 & bank_mask >> lane / 4 % 4 & 1) == 0)
    return old;
  return from >= 0 && (present >> from & 1) != 0 ? moved : zeroes ? T{} : old;
}

template <class T>
__device__ T __builtin_amdgcn_mov_dpp(T value, int control, int row_mask, int bank_mask,
                                      bool zeroes, RSM_HIP_LINE) {
  return __builtin_amdgcn_update_dpp(value, value, control, row_mask, bank_mask, zeroes, line);
}

__device__ inline uint64_t __lanemask_eq() { return uint64_t{1} << __lane_id(); }
__device__ inline uint64_t __lanemask_lt() { return __lanemask_eq() - 1; }
__device__ inline uint64_t __lanemask_gt() {
  return ~(__lanemask_eq() | __lanemask_lt()) & ~uint64_t{0} >> (64 - warpSize);
}

// These add the number of a mask's bits that belong to lower lanes, for its low and its high half.
__device__ inline unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) {
  return sum + __popcll(mask & __lanemask_lt());
}
__device__ inline unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned sum) {
  return sum + __popcll(mask & __lanemask_lt() >> 32);
}
#define __mbcnt_lo __builtin_amdgcn_mbcnt_lo
#define __mbcnt_hi __builtin_amdgcn_mbcnt_hi

#define __builtin_amdgcn_workitem_id_x() (+threadIdx.x)
#define __builtin_amdgcn_workitem_id_y() (+threadIdx.y)
#define __builtin_amdgcn_workitem_id_z() (+threadIdx.z)
#define __builtin_amdgcn_workgroup_id_x() (+blockIdx.x)
#define __builtin_amdgcn_workgroup_id_y() (+blockIdx.y)
#define __builtin_amdgcn_workgroup_id_z() (+blockIdx.z)

// Clocks. The real-time clock runs at 100 MHz.

__device__ inline uint64_t __builtin_amdgcn_s_memtime() { return clock64(); }
__device__ inline uint64_t __builtin_amdgcn_s_memrealtime() { return wall_clock64() / 10; }

// Arithmetic.

__device__ inline float __builtin_amdgcn_rcpf(float x) { return 1.0F / x; }
__device__ inline double __builtin_amdgcn_rcp(double x) { return 1.0 / x; }
__device__ inline float __builtin_amdgcn_rsqf(float x) { return rsqrtf(x); }
__device__ inline float __builtin_amdgcn_sqrtf(float x) { return sqrtf(x); }
__device__ inline float __builtin_amdgcn_exp2f(float x) { return exp2f(x); }
__device__ inline float __builtin_amdgcn_logf(float x) { return log2f(x); }

__device__ inline float __builtin_amdgcn_fmed3f(float a, float b, float c) {
  const bool has_nan = a != a || b != b || c != c; // NOLINT(misc-redundant-expression)
  return has_nan ? fminf(fminf(a, b), c) : fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
}

__device__ inline unsigned __builtin_amdgcn_alignbit(unsigned high, unsigned low, unsigned shift) {
  return __funnelshift_r(low, high, shift);
}

// Each byte of `selector` picks one of the eight bytes, the sign of an odd one, 0x00 or 0xff.
__device__ inline unsigned __builtin_amdgcn_perm(unsigned high, unsigned low, unsigned selector) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  unsigned result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const unsigned pick = selector >> shift & 0xff;
    const uint64_t byte = pick < 8    ? bytes >> 8 * pick
                          : pick < 12 ? 0 - (bytes >> (16 * (pick - 8) + 15) & 1)
                                      : 0 - uint64_t{pick > 12};
    result |= static_cast<unsigned>(byte & 0xff) << shift;
  }
  return result;
}

#define RSM_HIP_BIT_FIELDS(T, BITS)                                                           \
  __device__ inline T __bitextract_u##BITS(T bits, unsigned offset, unsigned width) {         \
    return bits >> offset % BITS & ((T{1} << width % BITS) - 1);                              \
  }                                                                                           \
  __device__ inline T __bitinsert_u##BITS(T bits, T field, unsigned offset, unsigned width) { \
    const T mask = ((T{1} << width % BITS) - 1) << offset % BITS;                             \
    return (bits & ~mask) | (field << offset % BITS & mask);                                  \
  }
RSM_HIP_BIT_FIELDS(uint32_t, 32)
RSM_HIP_BIT_FIELDS(uint64_t, 64)
#undef RSM_HIP_BIT_FIELDS
#define __builtin_amdgcn_ubfe __bitextract_u32

// Gives the place of set bit number `count`, from `base` up, or down if `count` is negative; or -1.
__device__ inline int __fns64(uint64_t mask, unsigned base, int count) {
  const int step = count < 0 ? -1 : 1;
  if (count == 0)
    return (mask >> base & 1) != 0 ? static_cast<int>(base) : -1;
  for (auto place = static_cast<int>(base); place >= 0 && place < 64; place += step)
    if ((mask >> place & 1) != 0 && (count -= step) == 0)
      return place;
  return -1;
}

__device__ inline int __fns32(uint32_t mask, unsigned base, int count) {
  return __fns64(mask, base, count);
}

#undef RSM_HIP_LINE
