// The wave and block forms of put and get are defined with the thread forms.
#pragma once

#include <rocshmem/rocshmem_RMA.hpp>
