#include "typed.hpp"

namespace coll {
namespace {

UNSIGNED_TYPES(REAL_OPS, WORKGROUP_REDUCE)

} // namespace
} // namespace coll
