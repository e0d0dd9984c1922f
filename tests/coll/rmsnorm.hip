#include "rmsnorm.hpp"

#include <cmath>
#include <sstream>

namespace coll {
namespace {

constexpr float kGivenScale = 0.0123F;

// The finite values of the codes from 0 up, as the format's definition gives them.
std::vector<double> fp8_values(rocshmem_fp8_format_t format) {
  const int bias = format == ROCSHMEM_FP8_E4M3 ? 7 : 8;
  std::vector<double> values(format == ROCSHMEM_FP8_E4M3 ? 127 : 128);
  for (int code = 0; code < static_cast<int>(values.size()); ++code)
    values[code] = code < 8 ? std::ldexp(code / 8.0, 1 - bias)
                            : std::ldexp(1 + code % 8 / 8.0, code / 8 - bias);
  return values;
}

// Of two codes that are equally near, it gives the even one.
unsigned char nearest_fp8(double value, rocshmem_fp8_format_t format,
                          const std::vector<double> &values) {
  if (std::isnan(value))
    return format == ROCSHMEM_FP8_E4M3 ? 0x7f : 0x80;
  const double size = std::min(std::fabs(value), values.back());
  auto code = std::lower_bound(values.begin(), values.end(), size) - values.begin();
  if (code > 0) {
    const double middle = (values[code - 1] + values[code]) / 2;
    code -= size < middle || (size == middle && code % 2 == 1);
  }
  const bool has_sign = std::signbit(value) && (code != 0 || format == ROCSHMEM_FP8_E4M3);
  return static_cast<unsigned char>(code | (has_sign ? 0x80 : 0));
}

// Between -4 and 4.
float number_for(uint64_t seed, uint64_t index) {
  uint64_t bits = (seed + index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  return static_cast<float>(static_cast<int64_t>(bits) >> 43) * 0x1p-18F;
}

} // namespace

NormCase::NormCase(const Team &team, Element element, size_t rows, size_t hidden,
                   NormOptions options, Operand operand)
    : team_(team), element_(element), rows_(rows), hidden_(hidden), options_(options),
      operand_(std::move(operand)) {
  const uint64_t seed = next_seed(team) * 0x9e3779b97f4a7c15;
  if (!operand_)
    operand_ = [=](int rank, size_t row, size_t column, unsigned char *to) {
      // Each row has its own size, so that one row's factor is wrong for the next.
      const float number = number_for(seed, (row * hidden + column) << 6 | rank);
      set_real_value(element, to, number * static_cast<float>(1 + row % 5));
    };

  constexpr size_t kGuardBytes = 64;
  const size_t bytes = rows * hidden * element.bytes;
  size_t end = 0;
  size_t placed = 0;
  const auto append = [&](bool exists, size_t length, size_t alignment = 1) {
    if (!exists)
      return Extent{};
    const size_t start = end / 16 * 16 + kGuardBytes + ++placed * options.skew * alignment % 16;
    end = start + length;
    return Extent{start, length};
  };
  const auto place = [&](NormOptions::Place where) {
    return where == NormOptions::kOnSource     ? source
           : where == NormOptions::kOnResidual ? residual
                                               : append(where == NormOptions::kApart, bytes);
  };
  source = append(true, bytes);
  residual = append(options.has_residual, bytes);
  dest = place(options.dest);
  residual_out = place(options.residual_out);
  weight = append(true, hidden * element.bytes);
  fp8 = append(options.scale != NormOptions::kNoFp8, rows * hidden);
  scales = append(options.scale >= NormOptions::kOneScale,
                  (options.scale == NormOptions::kOneScale ? 1 : rows) * sizeof(float), 4);

  before = test::random_bytes(end + kGuardBytes, seed + team.rank());
  for (size_t i = 0; i < rows * hidden; ++i)
    operand_(team.rank(), i / hidden, i % hidden, &before[source.start + i * element.bytes]);
  // Each member has its own residual and weights.
  for (const Extent &own : {residual, weight})
    for (size_t at = own.start; at < own.start + own.bytes; at += element.bytes)
      set_real_value(element, &before[at], number_for(~seed, at << 6 | team.rank()));
  if (options.scale == NormOptions::kOneScale)
    std::memcpy(&before[scales.start], &kGivenScale, sizeof kGivenScale);
  memory_ = std::make_unique<test::DeviceArray<unsigned char>>(before.size());
  EXPECT_HIP(hipDeviceSynchronize()); // The stream would not wait for the array's zeros.
}

void NormCase::load() {
  EXPECT_HIP(
      hipMemcpyAsync(memory_->data(), before.data(), before.size(), hipMemcpyDefault, stream));
  EXPECT_HIP(hipStreamSynchronize(stream));
  const auto address = [&](Extent extent) {
    return Address{extent.start == 0 ? nullptr : memory_->data() + extent.start};
  };
  norm = {address(residual),
          address(residual_out),
          address(weight),
          options_.epsilon,
          address(fp8),
          options_.format,
          address(options_.scale == NormOptions::kOneScale ? scales : Extent{}),
          address(options_.scale == NormOptions::kRowScales ? scales : Extent{})};
  call = {team_.handle, address(dest), address(source), rows_, hidden_, &norm};
}

int NormCase::start() {
  if (element_.number == Number::kHalf)
    return rocshmem_half_sum_reduce_rmsnorm_on_stream(call.team, call.dest, call.source, call.rows,
                                                      call.hidden, call.norm, stream);
  return rocshmem_bfloat16_sum_reduce_rmsnorm_on_stream(call.team, call.dest, call.source,
                                                        call.rows, call.hidden, call.norm, stream);
}

Bytes NormCase::read() {
  EXPECT_HIP(hipStreamSynchronize(stream));
  return memory_->read();
}

// The sum and the added residual have exactly one right value each.
void NormCase::add_row(size_t row, unsigned char *added) const {
  Bytes operands(team_.size() * element_.bytes);
  std::vector<Operands> nodes;
  for (const std::vector<int> &ranks : team_.nodes()) {
    nodes.emplace_back();
    for (const int rank : ranks)
      nodes.back().push_back(&operands[rank * element_.bytes]);
  }
  for (size_t column = 0; column < hidden_; ++column) {
    for (int rank = 0; rank < team_.size(); ++rank)
      operand_(rank, row, column, &operands[rank * element_.bytes]);
    unsigned char *const to = added + column * element_.bytes;
    reduce(element_, Op::kSum, nodes, to);
    const size_t offset = (row * hidden_ + column) * element_.bytes;
    if (options_.has_residual)
      set_real_value(element_, to,
                     real_value(element_, to) +
                         real_value(element_, &before[residual.start + offset]));
  }
}

// A result may be off by its one rounding, and by a little for the steps in float before that.
void NormCase::expect_normalised(size_t row, const unsigned char *added, const Bytes &found) const {
  const auto value = [&](const unsigned char *start, size_t i) -> double {
    return real_value(element_, start + i * element_.bytes);
  };
  double squares = 0;
  for (size_t i = 0; i < hidden_; ++i)
    squares += value(added, i) * value(added, i);
  const double root = std::sqrt(squares / static_cast<double>(hidden_) + options_.epsilon);
  const bool is_half = element_.number == Number::kHalf;
  for (size_t i = 0; i < hidden_; ++i) {
    const double exact = value(added, i) / root * value(&before[weight.start], i);
    const double got = value(&found[dest.start], row * hidden_ + i);
    const double rounding =
        is_half ? std::max(std::fabs(exact), 0x1p-14) * 0x1p-11 : std::fabs(exact) * 0x1p-8;
    if (got == exact || (std::isnan(got) && std::isnan(exact)) ||
        (std::isfinite(exact) && std::fabs(got - exact) <= rounding + std::fabs(exact) * 0x1p-15))
      continue;
    ADD_FAILURE() << "row " << row << ", column " << i << " is " << got << ", not " << exact << ": "
                  << description();
    return;
  }
}

// Fills in a row's scale and codes from the dest in `memory`.
void NormCase::quantise(size_t row, Bytes &memory) const {
  const std::vector<double> values = fp8_values(options_.format);
  const auto result = [&](size_t i) {
    return real_value(element_, &memory[dest.start + (row * hidden_ + i) * element_.bytes]);
  };
  float scale = options_.scale == NormOptions::kOneScale ? kGivenScale : 1;
  if (options_.scale == NormOptions::kRowScales) {
    float largest = 0;
    for (size_t i = 0; i < hidden_; ++i)
      largest = std::max(largest, std::fabs(result(i)));
    scale = largest == 0 ? 1 : largest / static_cast<float>(values.back());
    std::memcpy(&memory[scales.start + row * sizeof scale], &scale, sizeof scale);
  }
  for (size_t i = 0; i < hidden_; ++i)
    memory[fp8.start + row * hidden_ + i] = nearest_fp8(result(i) / scale, options_.format, values);
}

void NormCase::expect_result() {
  const Bytes found = read();
  Bytes wanted = before;
  std::copy_n(&found[dest.start], dest.bytes, &wanted[dest.start]);
  Bytes added(hidden_ * element_.bytes);
  for (size_t row = 0; row < rows_; ++row) {
    add_row(row, added.data());
    expect_normalised(row, added.data(), found);
    if (residual_out.bytes != 0)
      std::copy(added.begin(), added.end(), &wanted[residual_out.start + row * added.size()]);
    if (fp8.bytes != 0)
      quantise(row, wanted);
  }
  EXPECT_TRUE(test::same_bytes(found, wanted)) << description();
}

std::string NormCase::description() const {
  std::ostringstream text;
  text << rows_ << " rows of " << hidden_ << (element_.number == Number::kHalf ? " half" : " bf16")
       << ", rank " << team_.rank() << ", source at " << source.start << ", residual at "
       << residual.start << ", dest at " << dest.start << ", residual_out at " << residual_out.start
       << ", fp8 of format " << options_.format << " at " << fp8.start << ", scales at "
       << scales.start;
  return text.str();
}

} // namespace coll
