#include "typed.hpp"

namespace coll {
namespace {

SIGNED_TYPES(BITWISE_OPS, WORKGROUP_REDUCE)
UNSIGNED_TYPES(BITWISE_OPS, WORKGROUP_REDUCE)

} // namespace
} // namespace coll
