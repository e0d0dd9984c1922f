/* Composite places and every host call, for C11. C++ gets the same names, unqualified. */
#pragma once

#include <rocshmem/rocshmem.h>
#include <rocshmem/rocshmem_place_calls.h>
