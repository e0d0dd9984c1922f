#include "coll/form.hpp"

namespace coll {
namespace {

UNSIGNED_TYPES(INTEGER_OPS, WORKGROUP_REDUCE)
SIZED_UNSIGNED_TYPES(INTEGER_OPS, WORKGROUP_REDUCE)

} // namespace
} // namespace coll
