// rocSHMEM declares the _wave and _wg forms of put and get in a header of this name. Here they come
// with the thread forms.
#pragma once

#include <rocshmem/rocshmem_RMA.hpp>
