#include "diag/problem.h"
