#pragma once

#include <rocshmem/detail/common/plain_launch.hpp>
