// HIP's short vectors on the CPU executor, and the class that stands for clang's ext_vector_type.
#pragma once

#include <hip/hip_runtime_api.h>

#include <initializer_list>

#define RSM_CPU_VECTORS(NAME, T)                                                           \
  struct __attribute__((may_alias)) NAME##1 { T x; };                                      \
  struct __attribute__((aligned(2 * sizeof(T)), may_alias)) NAME##2 { T x, y; };           \
  struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16), may_alias)) NAME##4 { \
    T x, y, z, w;                                                                          \
  };                                                                                       \
  inline NAME##1 make_##NAME##1(T x) { return {x}; }                                       \
  inline NAME##2 make_##NAME##2(T x, T y) { return {x, y}; }                               \
  inline NAME##3 make_##NAME##3(T x, T y, T z) { return {x, y, z}; }                       \
  inline NAME##4 make_##NAME##4(T x, T y, T z, T w) { return {x, y, z, w}; }
#define RSM_CPU_ALL_VECTORS(NAME, T) \
  struct NAME##3 { T x, y, z; };     \
  RSM_CPU_VECTORS(NAME, T)
RSM_CPU_ALL_VECTORS(char, char)
RSM_CPU_ALL_VECTORS(uchar, unsigned char)
RSM_CPU_ALL_VECTORS(short, short)
RSM_CPU_ALL_VECTORS(ushort, unsigned short)
RSM_CPU_ALL_VECTORS(int, int)
RSM_CPU_VECTORS(uint, unsigned) // The host calls have uint3.
RSM_CPU_ALL_VECTORS(long, long)
RSM_CPU_ALL_VECTORS(ulong, unsigned long)
RSM_CPU_ALL_VECTORS(longlong, long long)
RSM_CPU_ALL_VECTORS(ulonglong, unsigned long long)
RSM_CPU_ALL_VECTORS(float, float)
RSM_CPU_ALL_VECTORS(double, double)
#undef RSM_CPU_ALL_VECTORS
#undef RSM_CPU_VECTORS

#include <rocshmem/detail/common/hip/vectors.hpp>

namespace rocshmem_detail::cpu {

// A vector takes the room of the next power of two.
constexpr int padded(int size) { return size <= 2 ? size : 2 * padded((size + 1) / 2); }

template <class T, int kSize> struct Elements {
  T x, y, z, w, others[kSize - 4];
};
template <class T> struct Elements<T, 1> {
  T x;
};
template <class T> struct Elements<T, 2> {
  T x, y;
};
template <class T> struct Elements<T, 4> {
  T x, y, z, w;
};

} // namespace rocshmem_detail::cpu

// For g++, rocshmem-cc turns `T __attribute__((ext_vector_type(kSize)))` into this. It is global,
// so that the operators of the short vectors are found for it.
template <class T, int kSize>
struct __attribute__((may_alias,
                      aligned(sizeof(T) * rocshmem_detail::cpu::padded(kSize)))) rsm_ext_vector
    : rocshmem_detail::cpu::Elements<T, rocshmem_detail::cpu::padded(kSize)> {
  using Base = rocshmem_detail::cpu::Elements<T, rocshmem_detail::cpu::padded(kSize)>;

  rsm_ext_vector() = default;
  rsm_ext_vector(T each) : Base{} {
    for (int i = 0; i < kSize; ++i)
      (*this)[i] = each;
  }
  rsm_ext_vector(std::initializer_list<T> first) : Base{} {
    for (size_t i = 0; i < first.size() && i < kSize; ++i)
      (*this)[i] = first.begin()[i];
  }
  // A cast between vectors of one size keeps the bits.
  template <class Other, int kOthers>
  explicit rsm_ext_vector(const rsm_ext_vector<Other, kOthers> &other)
      : Base(__builtin_bit_cast(Base, other)) {}

  T &operator[](size_t i) { return reinterpret_cast<T *>(this)[i]; }
  const T &operator[](size_t i) const { return reinterpret_cast<const T *>(this)[i]; }
};

template <class T, int kElements>
struct rocshmem_detail::hip::Vector<rsm_ext_vector<T, kElements>> {
  using Element = T;
  static constexpr int kSize = kElements;
};
