// The ways to start on an MPI communicator, which C shares.
#pragma once

#include <rocshmem/rocshmem_mpi.h>
