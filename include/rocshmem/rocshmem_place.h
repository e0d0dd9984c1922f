/* Composite places and every host call, for C11. rocshmem_place_calls.h documents the places. In
 * C++, this header gives the same names without their namespace. */
#pragma once

#include <rocshmem/rocshmem.h>
#include <rocshmem/rocshmem_place_calls.h>
