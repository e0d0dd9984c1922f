#pragma once

#include "platform/common/threads.h"
