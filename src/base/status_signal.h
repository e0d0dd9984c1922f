#include "base/system.h"
