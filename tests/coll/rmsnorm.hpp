// One call of the allreduce with RMSNorm, and a model of it in double precision.
#pragma once

#include <functional>
#include <memory>

#include "stage.hpp"

namespace coll {

constexpr Element kHalf = element_of<rocshmem_half_t>();
constexpr Element kBfloat16 = element_of<rocshmem_bfloat16_t>();

// The bytes of one buffer in a case's memory. An absent buffer has none.
struct Extent {
  size_t start = 0, bytes = 0;
};

struct NormOptions {
  enum Place { kAbsent, kApart, kOnSource, kOnResidual };
  enum Scale { kNoFp8, kUnscaled, kOneScale, kRowScales };

  Place dest = kApart;
  bool has_residual = true;
  Place residual_out = kApart;
  Scale scale = kNoFp8;
  rocshmem_fp8_format_t format = ROCSHMEM_FP8_E4M3;
  size_t skew = 0; // Buffer k starts k times as many bytes after a 16-byte boundary.
  float epsilon = 1e-3F;
};

// All buffers lie in one piece of plain memory, with guard bytes between them.
class NormCase {
public:
  // Fills the element at `to`, of member `rank`'s source.
  using Operand = std::function<void(int rank, size_t row, size_t column, unsigned char *to)>;

  // Without an `operand`, the data is random, and new in each case.
  NormCase(const Team &team, Element element, size_t rows, size_t hidden, NormOptions options,
           Operand operand = nullptr);

  // Copies `before` to the device, and fills in the arguments.
  void load();
  int start();
  Bytes read();
  void expect_result();

  void run() {
    load();
    EXPECT_EQ(start(), 0);
    expect_result();
  }

  Extent dest, source, residual, residual_out, weight, fp8, scales;
  Bytes before;

  // The arguments of start().
  struct {
    rocshmem_team_t team;
    Address dest, source;
    size_t rows, hidden;
    rocshmem_rmsnorm_t *norm;
  } call{};
  rocshmem_rmsnorm_t norm{};
  const Stream stream;

private:
  void add_row(size_t row, unsigned char *added) const;
  void expect_normalised(size_t row, const unsigned char *added, const Bytes &found) const;
  void quantise(size_t row, Bytes &memory) const;
  [[nodiscard]] std::string description() const;

  const Team &team_;
  Element element_;
  size_t rows_, hidden_;
  NormOptions options_;
  Operand operand_;
  std::unique_ptr<test::DeviceArray<unsigned char>> memory_;
};

} // namespace coll
