#include "coll/form.hpp"

namespace coll {
namespace {

SIGNED_TYPES(INTEGER_OPS, WORKGROUP_REDUCE)
SIZED_SIGNED_TYPES(INTEGER_OPS, WORKGROUP_REDUCE)

} // namespace
} // namespace coll
