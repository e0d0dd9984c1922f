#include "typed.hpp"

namespace coll {
namespace {

FLOATING_REDUCTIONS(WORKGROUP_REDUCE)
#if RSM_DEVICE_HAS_LONG_DOUBLE
LONG_DOUBLE_REDUCTIONS(WORKGROUP_REDUCE)
#endif

} // namespace
} // namespace coll
