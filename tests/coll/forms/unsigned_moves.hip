#include "typed.hpp"

namespace coll {
namespace {

UNSIGNED_TYPES(TYPED_MOVES, )

} // namespace
} // namespace coll
