#include "diag/inspection.h"
