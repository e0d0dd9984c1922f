#include "typed.hpp"

namespace coll {
namespace {

SIGNED_TYPES(REAL_OPS, WORKGROUP_REDUCE)

} // namespace
} // namespace coll
