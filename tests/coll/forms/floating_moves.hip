#include "typed.hpp"

namespace coll {
namespace {

REAL_TYPES(TYPED_MOVES, )

} // namespace
} // namespace coll
