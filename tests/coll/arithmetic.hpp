// The elements of a collective, and what reducing them must give. Uses nothing of the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace coll {

enum class Op { kNone, kSum, kProd, kMin, kMax, kAnd, kOr, kXor };
enum class Number { kNone, kSigned, kUnsigned, kReal, kHalf, kBfloat16, kComplex };

struct Element {
  Number number;
  size_t bytes;
  size_t alignment;
};

// Turns the random bytes at `value` into an operand whose reduction has exactly one right result.
void make_operand(const Element &element, Op op, unsigned char *value);

// Makes `value` minus zero, which a sum that starts from zero would lose. Leaves an integer alone.
void make_negative_zero(const Element &element, unsigned char *value);

// Read and write a real element. The second rounds to nearest.
float real_value(const Element &element, const unsigned char *value);
void set_real_value(const Element &element, unsigned char *value, float number);

using Operands = std::vector<const unsigned char *>;

// Combines each host's operands from first to last, and then the nodes' results likewise.
void reduce(const Element &element, Op op, const std::vector<Operands> &nodes,
            unsigned char *result);

// How many of an element's first bytes hold its value. An x87 long double ends in padding.
size_t value_bytes(const Element &element);

} // namespace coll
