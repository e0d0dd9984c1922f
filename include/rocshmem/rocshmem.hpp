// The whole interface, for C++ and HIP. Everything is in namespace rocshmem.
#pragma once

#include <rocshmem/rocshmem_host.h>

#include <rocshmem/rocshmem_AMO.hpp>
#include <rocshmem/rocshmem_COLL.hpp>
#include <rocshmem/rocshmem_P2P_SYNC.hpp>
#include <rocshmem/rocshmem_RMA.hpp>
#include <rocshmem/rocshmem_SIG_OP.hpp>
#include <rocshmem/rocshmem_TILE.hpp>
#include <rocshmem/rocshmem_launch.hpp>
#include <rocshmem/rocshmem_mpi.hpp>
#include <rocshmem/rocshmem_queries.hpp>
