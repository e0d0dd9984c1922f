// rocSHMEM defines its tile templates in a header of this name. Here rocshmem_TILE.hpp does.
#pragma once

#include <rocshmem/rocshmem.hpp>
