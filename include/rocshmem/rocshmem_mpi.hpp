// rocSHMEM has a header of this name. The calls that take an MPI_Comm are in rocshmem_legacy.h.
#pragma once

#include <rocshmem/rocshmem_legacy.h>
