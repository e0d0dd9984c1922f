#include "typed.hpp"

namespace coll {
namespace {

SIGNED_TYPES(TYPED_MOVES, )

} // namespace
} // namespace coll
