#pragma once

#include <rocshmem/detail/platform/device.hpp>
