// The C++ headers must not make a program's own names ambiguous.
#include <rocshmem/rocshmem_place.hpp>
#include <type_traits>
#include <wholememory/device_reference.cuh>

namespace program {
struct dim4 {};
namespace detail {
struct Helper {};
} // namespace detail
} // namespace program

using namespace program;
using namespace wholememory;

static_assert(std::is_same_v<dim4, program::dim4>);

using namespace rocshmem;

static_assert(std::is_same_v<detail::Helper, program::detail::Helper>);
