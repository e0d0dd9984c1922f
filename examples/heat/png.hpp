// Writes a picture as an uncompressed PNG, which needs no library.
#pragma once

#include <cstdio>
#include <string>

#include "picture.hpp"

namespace heat {
namespace png {

inline std::string big_endian(uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

inline uint32_t crc32(const std::string &bytes) {
  uint32_t crc = ~0U;
  for (const uint8_t byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit)
      crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

inline uint32_t adler32(const std::string &bytes) {
  constexpr uint32_t kModulus = 65521;
  uint32_t low = 1;
  uint32_t high = 0;
  for (const uint8_t byte : bytes) {
    low = (low + byte) % kModulus;
    high = (high + low) % kModulus;
  }
  return high << 16 | low;
}

// A zlib stream of stored blocks. Each starts with "is last", its length, and the length inverted.
inline std::string zlib_stream(const std::string &bytes) {
  constexpr size_t kLongestBlock = 65535;
  std::string stream = "\x78\x01";
  for (size_t at = 0; at < bytes.size(); at += kLongestBlock) {
    const size_t length = std::min(kLongestBlock, bytes.size() - at);
    stream += static_cast<char>(at + length == bytes.size());
    for (const size_t field : {length, ~length})
      stream += {static_cast<char>(field), static_cast<char>(field >> 8)};
    stream.append(bytes, at, length);
  }
  return stream + big_endian(adler32(bytes));
}

inline std::string chunk(const char *type, const std::string &data) {
  return big_endian(static_cast<uint32_t>(data.size())) + type + data +
         big_endian(crc32(type + data));
}

inline std::string encode(const Picture &picture) {
  std::string rows;
  for (int y = 0; y < picture.height; ++y) {
    rows += '\0'; // The row is not filtered.
    for (int x = 0; x < picture.width; ++x)
      for (const uint8_t channel : picture.color(x, y))
        rows += static_cast<char>(channel);
  }
  const std::string eight_bit_rgb{8, 2, 0, 0, 0};
  const std::string header = big_endian(picture.width) + big_endian(picture.height) + eight_bit_rgb;
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + chunk("IDAT", zlib_stream(rows)) +
         chunk("IEND", "");
}

} // namespace png

// On failure, errno says why.
inline bool save_png(const Plate &plate, const std::string &path) {
  const std::string bytes = png::encode(fit_picture(plate, 768));
  std::FILE *file = std::fopen(path.c_str(), "wb");
  if (!file)
    return false;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && written;
}

} // namespace heat
