// Gather and scatter, an element at a time.
#pragma once

#include <rocshmem/detail/common/float16_abi.h>

#include <cmath>

#include "tensor/ranks.hpp"

namespace ranks::model {

template <class T> T load(const unsigned char *from) {
  T value;
  memcpy(&value, from, sizeof value);
  return value;
}

template <class T> void store(unsigned char *to, T value) { memcpy(to, &value, sizeof value); }

// Holds every value of every type.
using Number = long double;

inline Number decode(const unsigned char *from, wholememory_dtype_t type) {
  switch (type) {
  case WHOLEMEMORY_DT_FLOAT: return load<float>(from);
  case WHOLEMEMORY_DT_HALF: return rsm_half_to_float(load<uint16_t>(from));
  case WHOLEMEMORY_DT_DOUBLE: return load<double>(from);
  case WHOLEMEMORY_DT_BF16: return rsm_bfloat16_to_float(load<uint16_t>(from));
  case WHOLEMEMORY_DT_INT: return load<int32_t>(from);
  case WHOLEMEMORY_DT_INT64: return load<int64_t>(from);
  case WHOLEMEMORY_DT_INT16: return load<int16_t>(from);
  default: return load<int8_t>(from);
  }
}

inline void encode(unsigned char *to, wholememory_dtype_t type, Number value) {
  switch (type) {
  case WHOLEMEMORY_DT_FLOAT: return store(to, static_cast<float>(value));
  case WHOLEMEMORY_DT_HALF: return store(to, rsm_float_to_half(static_cast<float>(value)));
  case WHOLEMEMORY_DT_DOUBLE: return store(to, static_cast<double>(value));
  case WHOLEMEMORY_DT_BF16: return store(to, rsm_float_to_bfloat16(static_cast<float>(value)));
  default: {
    const auto whole = static_cast<int64_t>(value);
    memcpy(to, &whole, wholememory_dtype_get_element_size(type));
  }
  }
}

// A description with its storage.
struct Rows {
  Description description;
  Bytes bytes;

  // Random elements, none of them NaN, with some to spare behind the last row.
  Rows(const Description &of, Random &random) : description(of) {
    const size_t each = wholememory_dtype_get_element_size(of.dtype);
    bytes = random.bytes((of.storage_offset + (of.sizes[0] + 1) * of.strides[0]) * each);
    const size_t floats = wholememory_dtype_is_floating_number(of.dtype) ? bytes.size() / each : 0;
    for (size_t i = 0; i < floats; ++i)
      encode(&bytes[i * each], of.dtype,
             std::ldexp(static_cast<double>(random.between(-(1L << 50), 1L << 50)),
                        static_cast<int>(random.between(-75, -32))));
  }

  unsigned char *at(int64_t row) {
    return bytes.data() + (description.storage_offset + row * description.strides[0]) *
                              wholememory_dtype_get_element_size(description.dtype);
  }
};

inline void copy_row(Rows &to, int64_t to_row, Rows &from, int64_t from_row) {
  const auto to_type = to.description.dtype;
  const auto from_type = from.description.dtype;
  const size_t to_bytes = wholememory_dtype_get_element_size(to_type);
  const size_t from_bytes = wholememory_dtype_get_element_size(from_type);
  unsigned char *const dest = to.at(to_row);
  const unsigned char *const source = from.at(from_row);
  for (int64_t column = 0; column < to.description.sizes[1]; ++column)
    encode(dest + column * to_bytes, to_type, decode(source + column * from_bytes, from_type));
}

} // namespace ranks::model
