// These types are other names for the basic integers, so a GPU would only repeat their kernels.
// They are built for cpu alone.
#include "typed.hpp"

namespace coll {
namespace {

SIZED_TYPES(TYPED_MOVES, )
SIZED_TYPES(INTEGER_OPS, WORKGROUP_REDUCE)

} // namespace
} // namespace coll
