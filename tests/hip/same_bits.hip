// HIP's arithmetic and lane calls give the same bits on every platform. Each line holds a digest of
// its results for the same seeded operands. The CPU executor, an NVIDIA GPU and AMD's machine code
// share no implementation of these calls, and all three must arrive at it.
#include "harness.hpp"

#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>

#include <cstring>
#include <random>

using namespace harness;

namespace same_bits {

constexpr int kThreads = 512;
constexpr int kMostLines = 100;

// The floating ones are finite, and have few digits often enough to meet ties.
struct Operands {
  uint64_t w, x;
  uint32_t u, v, t;
  float f, g, e;
  double d, c;
  uint16_t halves[6], bfloats[4];
};

struct Line {
  int number;
  uint32_t digest;
  uint64_t results[kThreads];
};

template <class T> __device__ uint64_t bits_of(T value) {
  uint64_t bits = 0;
  static_assert(sizeof value <= sizeof bits);
  memcpy(&bits, &value, sizeof value);
  return bits;
}

// HIP promises a NaN, but not which.
__device__ uint64_t canonical(uint64_t bits, uint64_t sign, uint64_t infinity) {
  return (bits & (sign - 1)) > infinity ? sign - 1 : bits;
}

template <class T> __device__ uint64_t result_of(T value) {
  return static_cast<uint64_t>(static_cast<long long>(value));
}
__device__ uint64_t result_of(double value) { return bits_of(value); }
__device__ uint64_t result_of(float value) {
  return canonical(bits_of(value), 1U << 31, 0xffU << 23);
}
__device__ uint64_t result_of(__half value) { return canonical(bits_of(value), 0x8000, 0x7c00); }
__device__ uint64_t result_of(__hip_bfloat16 value) {
  return canonical(bits_of(value), 0x8000, 0x7f80);
}
__device__ uint64_t result_of(hip_bfloat16 value) { return canonical(value.data, 0x8000, 0x7f80); }
__device__ uint64_t result_of(float2 pair) { return result_of(pair.x) << 32 | result_of(pair.y); }
__device__ uint64_t result_of(int2 pair) { return result_of(pair.x) << 32 ^ result_of(pair.y); }
__device__ uint64_t result_of(__half2 pair) {
  return result_of(__low2half(pair)) << 16 | result_of(__high2half(pair));
}
__device__ uint64_t result_of(__hip_bfloat162 pair) {
  return result_of(pair.x) << 16 | result_of(pair.y);
}

__device__ int thread() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }

__device__ void record(Line *line, int number, uint32_t digest, uint64_t result) {
  if (thread() == 0) {
    line->number = number;
    line->digest = digest;
  }
  line->results[thread()] = result;
}

#define SAME(digest, ...) record(lines++, __LINE__, digest, result_of(__VA_ARGS__))

// The standard fixes this generator's numbers, but not those of its distributions.
std::vector<Operands> seeded_operands() {
  std::mt19937_64 random(2026);
  const auto bits = [&] { return random() % 4 == 0 ? random() << random() % 64 : random(); };
  const auto real = [&] {
    const int digits = random() % 2 == 0 ? 53 : static_cast<int>(1 + random() % 26);
    const double size = std::ldexp(static_cast<double>(random() >> (64 - digits) | 1), -digits);
    const int exponent = static_cast<int>(random() % 48) - 28;
    return std::ldexp(random() % 2 == 0 ? size : -size, exponent);
  };
  std::vector<Operands> all(kThreads);
  for (Operands &in : all) {
    for (uint64_t *word : {&in.w, &in.x})
      *word = bits();
    for (uint32_t *word : {&in.u, &in.v, &in.t})
      *word = static_cast<uint32_t>(bits() >> 32);
    for (float *value : {&in.f, &in.g, &in.e})
      *value = static_cast<float>(real());
    for (double *value : {&in.d, &in.c})
      *value = real();
    for (uint16_t &half : in.halves) {
      const uint64_t code = random();
      half = static_cast<uint16_t>((code >> 48 & 0x8000) | (1 + code % 0x7bff));
    }
    for (uint16_t &bfloat : in.bfloats) {
      const uint64_t code = random();
      bfloat = static_cast<uint16_t>((code >> 48 & 0x8000) | (0x3a00 + code % 0xc00));
    }
  }
  return all;
}

void check(void (*kernel)(const Operands *, Line *), bool may_lack = false) {
  const std::vector<Operands> operands = seeded_operands();
  Operands *on_device = nullptr;
  ASSERT_HIP(hipMalloc(&on_device, kThreads * sizeof(Operands)));
  ASSERT_HIP(
      hipMemcpy(on_device, operands.data(), kThreads * sizeof(Operands), hipMemcpyHostToDevice));
  const auto lines = results_of<Line>(
      kMostLines, [&](Line *out) { kernel<<<kThreads / 128, 128>>>(on_device, out); });
  ASSERT_HIP(hipFree(on_device));
  if (lines.front().number == 0 && may_lack)
    GTEST_SKIP() << "this GPU's kernels have no such type";
  ASSERT_NE(lines.front().number, 0);
  ASSERT_EQ(lines.back().number, 0);
  for (const Line &line : lines) {
    uint64_t digest = 0;
    for (const uint64_t result : line.results)
      digest = (digest ^ digest >> 29 ^ result) * 0x9e3779b97f4a7c15;
    if (digest >> 32 != line.digest)
      ADD_FAILURE_AT(__FILE__, line.number) << "The digest is 0x" << std::hex << (digest >> 32);
  }
}

__global__ void integers(const Operands *all, Line *lines) {
  const Operands in = all[thread()];
  const auto i = static_cast<int>(in.u);
  const auto j = static_cast<int>(in.v);
  SAME(0xf0e49ad5, __brev(in.u));
  SAME(0x89415372, __brevll(in.w));
  SAME(0x4c408b50, __popc(in.u) + 64 * __popcll(in.w));
  SAME(0x830e5491, __clz(i) + 64 * __clzll(static_cast<long long>(in.w)));
  SAME(0xf14c9278, __ffs(i) + 64 * __ffsll(static_cast<long long>(in.w)));
  SAME(0x982e4a00, __byte_perm(in.u, in.v, in.t & 0x7777));
  SAME(0x102f355e, __funnelshift_l(in.u, in.v, in.t));
  SAME(0x4eaa664e, __funnelshift_r(in.u, in.v, in.t));
  SAME(0xf4f21217, __funnelshift_lc(in.u, in.v, in.t % 40));
  SAME(0xa4d0551e, __funnelshift_rc(in.u, in.v, in.t % 40));
  SAME(0x5153825e, __mul24(i, j));
  SAME(0x4fec9751, static_cast<uint32_t>(__umul24(in.u, in.v)));
  SAME(0x1a2c4c4d, __mulhi(i, j));
  SAME(0x6e7e87e2, __umulhi(in.u, in.v));
  SAME(0xbf625116, __mul64hi(static_cast<long long>(in.w), static_cast<long long>(in.x)));
  SAME(0xe86c9d69, __umul64hi(in.w, in.x));
  SAME(0xf8549c80, __hadd(i / 2, j / 2));
  SAME(0xfab4b00b, __uhadd(in.u / 2, in.v / 2));
  SAME(0x643b3aff, __urhadd(in.u / 2, in.v / 2));
  SAME(0xe9edfccd, __sad(i / 2, j / 2, in.t));
  SAME(0xd3a56515, __usad(in.u, in.v, in.t));
  SAME(0x3280c112, __bitextract_u32(in.u, in.v % 16, in.t % 16));
  SAME(0x90b130cb, __bitinsert_u32(in.u, in.v, in.t % 16, in.t / 16 % 16));
  SAME(0xccc70f13, __bitextract_u64(in.w, in.v % 32, in.t % 32));
  SAME(0xc6f42b3b, __builtin_amdgcn_alignbit(in.u, in.v, in.t));
  SAME(0xe979c7cd, __builtin_amdgcn_perm(in.u, in.v, in.t & 0x0f0f0f0f));
  SAME(0x4c4dadc3, __builtin_nontemporal_load(&all[thread()].w));
  SAME(0x40728495, make_int2(i / 4, j / 4) + make_int2(j / 4, 7) * 2);
  SAME(0x8372023e, (make_int2(i, j) & make_int2(j, 255)) ^ ~make_int2(1, i));
  SAME(0x9dde8b3b, make_int2(i, j) == make_int2(i, j | 1));
}

__global__ void floats(const Operands *all, Line *lines) {
  const Operands in = all[thread()];
  const auto i = static_cast<int>(in.u);
  SAME(0xc3d3b1ee, __fadd_rn(in.f, in.g));
  SAME(0xff371659, __fsub_rn(in.f, in.g));
  SAME(0xb7d8ba22, __fmul_rn(in.f, in.g));
  SAME(0x20d29dac, __fdiv_rn(in.f, in.g));
  SAME(0x774cbcad, __frcp_rn(in.f));
  SAME(0x5acc16f3, __fmaf_rn(in.f, in.g, in.e));
  SAME(0x85da88d8, __dadd_rn(in.d, in.c));
  SAME(0x0f06fd67, __dmul_rn(in.d, in.c));
  SAME(0x508ee417, __ddiv_rn(in.d, in.c));
  SAME(0xd9e56775, __drcp_rn(in.d));
  SAME(0x28985af5, __fma_rn(in.d, in.c, in.f));
  SAME(0x043a54e0, __saturatef(in.f));
  SAME(0xce64641e, __builtin_amdgcn_fmed3f(in.f, in.g, in.e));
  SAME(0x7cd4a656, __float2int_rn(in.f));
  SAME(0x964bfa95, __float2int_rz(in.f));
  SAME(0x2e1c6496, __float2int_rd(in.f));
  SAME(0x676f1785, __float2int_ru(in.f));
  SAME(0xe291669b, __float2uint_rn(fabsf(in.f)));
  SAME(0xc0e5f2bb, __float2ll_rd(in.f * 0x1p30F));
  SAME(0xf604bd77, __float2ull_ru(fabsf(in.f) * 0x1p30F));
  SAME(0x985b6995, __double2int_rn(in.d));
  SAME(0xbe490e26, __double2ll_rz(in.d * 0x1p30));
  SAME(0xcf8e8a3e, __double2float_rn(in.d));
  SAME(0x0fc73809, __double2float_rz(in.d));
  SAME(0xb94715eb, __double2float_rd(in.d));
  SAME(0x3c2d201c, __double2float_ru(in.d));
  SAME(0xbb0a744b, __int2float_rn(i));
  SAME(0xffbdaec9, __int2float_rz(i));
  SAME(0x47ad98f8, __int2float_rd(i));
  SAME(0x6014ae0b, __uint2float_ru(in.u));
  SAME(0xbffb7c7a, __ll2float_rn(static_cast<long long>(in.w)));
  SAME(0x7dfe35b9, __ull2double_rn(in.w));
  SAME(0x2f78c721, __ull2double_rz(in.w));
  SAME(0x3b36f5ae, __hiloint2double(__double2hiint(in.d), __double2loint(in.c)));
  SAME(0x87c61359, make_float2(in.f, in.g) + make_float2(in.e, in.f));
  SAME(0xe3262042, make_float2(in.f, in.g) * in.e);
  SAME(0xc326c71b, -make_float2(in.f, in.g) / make_float2(in.e, 3));
}

__global__ void halves(const Operands *all, Line *lines) {
  const Operands in = all[thread()];
  const __half a = __ushort_as_half(in.halves[0]);
  const __half b = __ushort_as_half(in.halves[1]);
  const __half c = __ushort_as_half(in.halves[2]);
  const __half2 p = __halves2half2(a, __ushort_as_half(in.halves[3]));
  const __half2 q = __halves2half2(b, __ushort_as_half(in.halves[4]));
  const __half2 r = __halves2half2(c, __ushort_as_half(in.halves[5]));
  SAME(0x9a233d97, a + b);
  SAME(0x8cab99f5, a - b);
  SAME(0x4e09c4c9, a * b);
  SAME(0xb6c5eed1, a / b);
  SAME(0x1ef62a44, a * a / a);
  SAME(0x30eb764a, -a);
  SAME(0xd1a07127, (a < b) + 2 * (a == c) + 4 * (a >= c));
  SAME(0x00b63884, __hfma(a, b, c));
  SAME(0x734ca193, __hadd_sat(a, b));
  SAME(0xade6c42c, __hmul_sat(__habs(a), __habs(b)));
  SAME(0x2130ba70, __hmax(a, b));
  SAME(0x96076bd8, __hmin(a, b));
  SAME(0xcfacc00a, __habs(a));
  SAME(0x0899c912, hceil(a));
  SAME(0xb800f2c9, hfloor(a));
  SAME(0xd3ece4f5, hrint(a));
  SAME(0x5c1b658b, htrunc(a));
  SAME(0x7bdbe2d1,
       __hgt(a, b) + 2 * __hle(a, c) + 4 * __hneu(a, b) + 8 * __hisnan(a * b / (a * c)));
  SAME(0xf4079337, __half2float(a));
  SAME(0x4c56297d, __float2half(in.f));
  SAME(0x26050c09, __float2half_rz(in.f));
  SAME(0x96a4d2fb, __float2half_rd(in.f));
  SAME(0xa90e15db, __float2half_ru(in.f));
  SAME(0x0f93ed76, __int2half_rn(static_cast<int>(in.u) >> 15));
  SAME(0x717c5311, __half2int_rz(a));
  SAME(0x0957d8c5, p + q);
  SAME(0x96d611b4, p * q);
  SAME(0x90b5a546, __hsub2(p, q));
  SAME(0xa053bba9, __h2div(p, q));
  SAME(0xf1e09641, __hfma2(p, q, r));
  SAME(0x2da40225, __hneg2(p));
  SAME(0x2becbd73, __habs2(p));
  SAME(0x15766a2b, __hlt2(p, q));
  SAME(0xa4bcd0ba, __hbge2(p, q));
  SAME(0x59aea97c, __lowhigh2highlow(p));
  SAME(0xc82a9546, __highs2half2(p, q));
  SAME(0xc5ad8ea2, __half22float2(p));
  SAME(0xfb91ef2d, __floats2half2_rn(in.f, in.g));
}

__global__ void bfloats(const Operands *all, Line *lines) {
  const Operands in = all[thread()];
  const __hip_bfloat16 a = __ushort_as_bfloat16(in.bfloats[0]);
  const __hip_bfloat16 b = __ushort_as_bfloat16(in.bfloats[1]);
  const __hip_bfloat162 p = __halves2bfloat162(a, __ushort_as_bfloat16(in.bfloats[2]));
  const __hip_bfloat162 q = __halves2bfloat162(b, __ushort_as_bfloat16(in.bfloats[3]));
  const hip_bfloat16 m(in.f);
  const hip_bfloat16 n(in.g);
  SAME(0x80b6918f, a + b);
  SAME(0xfb31aa1d, a - b);
  SAME(0xb052b9f1, a * b);
  SAME(0x158c3f39, a / b);
  SAME(0x610d6916, __hneg(a));
  SAME(0x70bc7af0, __habs(a));
  SAME(0x0225fa7d, __hmax(a, b));
  SAME(0xbe756834, __hmin(a, b));
  SAME(0x15ab247b, hfloor(a));
  SAME(0x860b8f2e, __hgt(a, b) + 2 * __heq(a, b));
  SAME(0xdcf066bc, __bfloat162float(a));
  SAME(0x2e9cad34, __float2bfloat16(in.f));
  SAME(0x9df357a3, __hadd2(p, q));
  SAME(0x201de9f3, __hmul2(p, q));
  SAME(0xb4b3c0af, __hmax2(p, q));
  SAME(0xfe923ad8, __bfloat1622float2(p));
  SAME(0xb9d11c64, __float22bfloat162_rn(make_float2(in.f, in.g)));
  SAME(0x2e9cad34, m);
  SAME(0x214a3db8, hip_bfloat16(in.f, hip_bfloat16::truncate));
  SAME(0xed3ca067, m + n);
  SAME(0xa19792aa, m * n);
  SAME(0xe3649279, m / n);
  SAME(0x174568e1, m < n);
}

template <class Fp8> __device__ float decoded() {
  Fp8 value;
  value.__x = static_cast<__hip_fp8_storage_t>(thread());
  return static_cast<float>(value);
}

// In a kernel, AMD's header has only the formats that the GPU has: FNUZ on gfx942, OCP on gfx950.
__global__ void fnuz([[maybe_unused]] const Operands *all, [[maybe_unused]] Line *lines) {
#if HIP_FP8_TYPE_FNUZ
  const Operands in = all[thread()];
  // AMD's header forgets to saturate a pair.
  const float2 pair = make_float2(fminf(fabsf(in.f), 200), fmaxf(-fabsf(in.g), -200));
  SAME(0xdd974bc8, decoded<__hip_fp8_e4m3_fnuz>());
  SAME(0x82c936b5, __hip_fp8_e4m3_fnuz(in.f).__x);
  SAME(0x7f9d2d93, __hip_fp8_e4m3_fnuz(in.d).__x);
  SAME(0xe5d74d31, __hip_fp8_e4m3_fnuz(__ushort_as_half(in.halves[0])).__x);
  SAME(0xe08b91db, __hip_fp8x2_e4m3_fnuz(pair).__x);
  SAME(0x5d396662, static_cast<float2>(__hip_fp8x2_e4m3_fnuz(pair)));
  SAME(0xba285de5, __hip_fp8x4_e4m3_fnuz(make_float4(in.f, in.g, in.e, 1)).__x);
  SAME(0x22d771fe, __hip_cvt_float_to_fp8(in.f, __HIP_NOSAT, __HIP_E4M3_FNUZ));
  SAME(0x33cb279d, decoded<__hip_fp8_e5m2_fnuz>());
  SAME(0x5e5bc7de, __hip_fp8_e5m2_fnuz(in.f).__x);
  SAME(0xf247cbc7, __hip_fp8_e5m2_fnuz(in.d).__x);
  SAME(0x690e4891, __hip_fp8_e5m2_fnuz(__ushort_as_half(in.halves[0])).__x);
  SAME(0xae8537d4, __hip_fp8x2_e5m2_fnuz(pair).__x);
  SAME(0xef7f67f0, static_cast<float2>(__hip_fp8x2_e5m2_fnuz(pair)));
  SAME(0x597e4f87, __hip_fp8x4_e5m2_fnuz(make_float4(in.f, in.g, in.e, 1)).__x);
  SAME(0xb26f28fc, __hip_cvt_float_to_fp8(in.f, __HIP_NOSAT, __HIP_E5M2_FNUZ));
#endif
}

__global__ void ocp([[maybe_unused]] const Operands *all, [[maybe_unused]] Line *lines) {
#if HIP_FP8_TYPE_OCP
  const Operands in = all[thread()];
  SAME(0x1d4ee5af, decoded<__hip_fp8_e4m3>());
  SAME(0x7fd4aae8, __hip_fp8_e4m3(in.f).__x);
  SAME(0xdc5771fc, __hip_cvt_float_to_fp8(in.f, __HIP_NOSAT, __HIP_E4M3));
  SAME(0xcfc1124d, decoded<__hip_fp8_e5m2>());
  SAME(0xed4769aa, __hip_fp8_e5m2(in.f).__x);
  SAME(0x950fa0c3, __hip_cvt_float_to_fp8(in.f, __HIP_NOSAT, __HIP_E5M2));
#endif
}

// Every call stays within 32 lanes, so that the wave size does not matter.
__global__ void lanes(const Operands *all, Line *lines) {
  const Operands in = all[thread()];
  const auto i = static_cast<int>(in.u);
  const auto j = static_cast<int>(in.v);
  const auto first = static_cast<int>(__lane_id() & 32);
  const auto own_half = [&](unsigned long long mask) {
    return static_cast<uint32_t>(mask >> first);
  };
  const auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
  SAME(0x024097b1, __shfl(i, j & 31, 32));
  SAME(0x14547e27, __shfl_up(in.f, 3, 16));
  SAME(0x2e517f82, __shfl_down(in.d, 5, 32));
  SAME(0xde7235d1, __shfl_xor(static_cast<unsigned long long>(in.w), 9, 32));
  SAME(0x126cf1de, __shfl_xor(__ushort_as_half(in.halves[0]), 1, 32));
  SAME(0x8a70c84a, own_half(__ballot(i < j)));
  SAME(0x8a70c84a, own_half(__builtin_amdgcn_ballot_w64(i < j)));
  SAME(0x22cc83da, own_half(__match_any(i & 3)));
  SAME(0xa88e86d1, own_half(__lanemask_lt()));
  SAME(0x5384ab43,
       __builtin_amdgcn_mbcnt_hi(0, __builtin_amdgcn_mbcnt_lo(first == 0 ? in.u : 0, 1)) *
               (first == 0) +
           __builtin_amdgcn_mbcnt_hi(in.u, 1) * (first != 0));
  SAME(0xe44fb24b, __builtin_amdgcn_readfirstlane(i) == __shfl(i, 0));
  SAME(0xe44fb24b, __builtin_amdgcn_readlane(i, 3) == __shfl(i, 3));
  SAME(0x024097b1, __builtin_amdgcn_ds_bpermute(4 * (first + (j & 31)), i));
  SAME(0x67f94c3e, __builtin_amdgcn_ds_permute(4 * static_cast<int>(__lane_id() ^ 21), i));
  SAME(0x8d24f9dd, __builtin_amdgcn_ds_swizzle(i, 0x041f));
  SAME(0xc0879d0f, __builtin_amdgcn_ds_swizzle(i, 0x801b));
  SAME(0x8d24f9dd, __builtin_amdgcn_mov_dpp(i, 0xb1, 0xf, 0xf, true));
  SAME(0x8d632db2, __builtin_amdgcn_update_dpp(j, i, 0x103, 0xf, 0xf, false));
  SAME(0xc7fda00b, __builtin_amdgcn_update_dpp(j, i, 0x112, 0xf, 0xf, true));
  SAME(0x2ba5f2f1, __builtin_amdgcn_update_dpp(j, i, 0x125, 0xf, 0x6, false));
  SAME(0xd39239d2, __builtin_amdgcn_update_dpp(j, i, 0x140, 0x5, 0xf, false));
  SAME(0x7616530a, __builtin_amdgcn_update_dpp(j, i, 0x141, 0xf, 0xf, false));
  SAME(0x121fd794, __builtin_amdgcn_update_dpp(j, i, 0x142, 0xa, 0xf, false));
  SAME(0x0172b466, tile.thread_rank() + 8 * tile.meta_group_rank());
  SAME(0x7aa8f9c8, tile.shfl(i, j & 7));
  SAME(0x585334c7, tile.shfl_down(i, 3));
  SAME(0x137c736e, tile.shfl_up(i, 2));
  SAME(0xf3aee6ae, tile.shfl_xor(i, 5));
  SAME(0x02728899, tile.ballot(i < j));
  SAME(0xc916d6f5, tile.any(i % 8 == 0) + 2 * tile.all(i % 8 != 0));
}

TEST(SameBits, Integers) { check(integers); }
TEST(SameBits, Floats) { check(floats); }
TEST(SameBits, Halves) { check(halves); }
TEST(SameBits, Bfloats) { check(bfloats); }
TEST(SameBits, FnuzFloats) { check(fnuz, true); }
TEST(SameBits, OcpFloats) { check(ocp, true); }
TEST(SameBits, Lanes) { check(lanes); }

#undef SAME

} // namespace same_bits
