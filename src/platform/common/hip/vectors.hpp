// The operators of HIP's short vectors, such as float4, which CUDA's types and the CPU executor's
// lack. They are templates, so that a program's own operators take precedence.
#pragma once

#include <type_traits>

namespace rocshmem_detail::hip {

// A vector type has an Element and a kSize here. No other type has.
template <class V> struct Vector {};
template <class T, int kElements> struct VectorOf;

template <class V, class Result = V>
using IfVector = std::enable_if_t<Vector<V>::kSize != 0, Result>;

// Gives element `i` of a vector, or a scalar as any element.
template <class V, class Operand>
__host__ __device__ typename Vector<V>::Element element_of(const Operand &operand, int i) {
  using Element = typename Vector<V>::Element;
  if constexpr (std::is_same_v<Operand, V>)
    return reinterpret_cast<const Element *>(&operand)[i];
  else
    return static_cast<Element>(operand);
}

template <class V, class ElementAt> __host__ __device__ V make_vector(ElementAt element_at) {
  using Element = typename Vector<V>::Element;
  V result{};
  for (int i = 0; i < Vector<V>::kSize; ++i)
    reinterpret_cast<Element *>(&result)[i] = static_cast<Element>(element_at(i));
  return result;
}

template <class V, class Scalar, class Result = V>
using IfVectorAndScalar =
    std::enable_if_t<std::is_convertible_v<Scalar, typename Vector<V>::Element>, Result>;

} // namespace rocshmem_detail::hip

#define RSM_HIP_VECTOR(NAME, SIZE)                              \
  template <> struct rocshmem_detail::hip::Vector<NAME##SIZE> { \
    using Element = decltype(NAME##SIZE::x);                    \
    static constexpr int kSize = SIZE;                          \
    static constexpr bool kComparesWhole = true;                \
  };
// clang-format off
#define RSM_HIP_VECTORS(NAME, T)                                                                  \
  RSM_HIP_VECTOR(NAME, 1) RSM_HIP_VECTOR(NAME, 2) RSM_HIP_VECTOR(NAME, 3) RSM_HIP_VECTOR(NAME, 4) \
  template <> struct rocshmem_detail::hip::VectorOf<T, 1> { using Type = NAME##1; };              \
  template <> struct rocshmem_detail::hip::VectorOf<T, 2> { using Type = NAME##2; };              \
  template <> struct rocshmem_detail::hip::VectorOf<T, 3> { using Type = NAME##3; };              \
  template <> struct rocshmem_detail::hip::VectorOf<T, 4> { using Type = NAME##4; };
// clang-format on
RSM_HIP_VECTORS(char, char)
RSM_HIP_VECTORS(uchar, unsigned char)
RSM_HIP_VECTORS(short, short)
RSM_HIP_VECTORS(ushort, unsigned short)
RSM_HIP_VECTORS(int, int)
RSM_HIP_VECTORS(uint, unsigned)
RSM_HIP_VECTORS(long, long)
RSM_HIP_VECTORS(ulong, unsigned long)
RSM_HIP_VECTORS(longlong, long long)
RSM_HIP_VECTORS(ulonglong, unsigned long long)
RSM_HIP_VECTORS(float, float)
RSM_HIP_VECTORS(double, double)
#undef RSM_HIP_VECTORS
#undef RSM_HIP_VECTOR

template <class T, int kElements>
using HIP_vector_type = typename rocshmem_detail::hip::VectorOf<T, kElements>::Type;

#define RSM_HIP_ELEMENTWISE(OP)                                                               \
  {                                                                                           \
    using namespace rocshmem_detail::hip;                                                     \
    return make_vector<V>([&](int i) { return element_of<V>(a, i) OP element_of<V>(b, i); }); \
  }
// clang-format off
#define RSM_HIP_BINARY(OP)                                                   \
  template <class V>                                                         \
  __host__ __device__ rocshmem_detail::hip::IfVector<V>                      \
  operator OP(const V &a, const V &b) RSM_HIP_ELEMENTWISE(OP)                \
  template <class V, class Scalar>                                           \
  __host__ __device__ rocshmem_detail::hip::IfVectorAndScalar<V, Scalar>     \
  operator OP(const V &a, const Scalar &b) RSM_HIP_ELEMENTWISE(OP)           \
  template <class V, class Scalar>                                           \
  __host__ __device__ rocshmem_detail::hip::IfVectorAndScalar<V, Scalar>     \
  operator OP(const Scalar &a, const V &b) RSM_HIP_ELEMENTWISE(OP)           \
  template <class V, class Operand>                                          \
  __host__ __device__ rocshmem_detail::hip::IfVector<V, V &>                 \
  operator OP##=(V &a, const Operand &b) { return a = a OP b; }
RSM_HIP_BINARY(+) RSM_HIP_BINARY(-) RSM_HIP_BINARY(*) RSM_HIP_BINARY(/) RSM_HIP_BINARY(%)
RSM_HIP_BINARY(&) RSM_HIP_BINARY(|) RSM_HIP_BINARY(^) RSM_HIP_BINARY(<<) RSM_HIP_BINARY(>>)
#undef RSM_HIP_BINARY
#undef RSM_HIP_ELEMENTWISE

#define RSM_HIP_UNARY(OP)                                                                      \
  template <class V> __host__ __device__ rocshmem_detail::hip::IfVector<V> operator OP(const V &a) { \
    using namespace rocshmem_detail::hip;                                                      \
    return make_vector<V>([&](int i) { return OP element_of<V>(a, i); });                      \
  }
RSM_HIP_UNARY(+) RSM_HIP_UNARY(-) RSM_HIP_UNARY(~)
#undef RSM_HIP_UNARY

template <class V>
__host__ __device__ std::enable_if_t<rocshmem_detail::hip::Vector<V>::kComparesWhole, bool>
operator==(const V &a, const V &b) {
  // clang-format on
  using namespace rocshmem_detail::hip;
  bool is_equal = true;
  for (int i = 0; i < Vector<V>::kSize; ++i)
    is_equal = is_equal && element_of<V>(a, i) == element_of<V>(b, i);
  return is_equal;
}

template <class V>
__host__ __device__ std::enable_if_t<rocshmem_detail::hip::Vector<V>::kComparesWhole, bool>
operator!=(const V &a, const V &b) {
  return !(a == b);
}
