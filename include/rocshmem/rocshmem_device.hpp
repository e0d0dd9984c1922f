// rocSHMEM keeps the tile templates' bodies here. Ours come with their declarations.
#pragma once

#include <rocshmem/rocshmem.hpp>
