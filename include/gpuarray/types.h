/* Element types. Collectives take GA_BYTE (int8), GA_INT (int32), GA_LONG (int64), GA_ULONG
 * (uint64), GA_HALF, GA_FLOAT and GA_DOUBLE. */
#pragma once

#include <gpuarray/config.h>

enum GPUARRAY_TYPES {
  GA_BUFFER = -1,
  GA_BOOL,
  GA_BYTE,
  GA_UBYTE,
  GA_SHORT,
  GA_USHORT,
  GA_INT,
  GA_UINT,
  GA_LONG,
  GA_ULONG,
  GA_LONGLONG,
  GA_ULONGLONG,
  GA_FLOAT,
  GA_DOUBLE,
  GA_QUAD,
  GA_CFLOAT,
  GA_CDOUBLE,
  GA_CQUAD,
  GA_HALF = 23,
  GA_SIZE,
  GA_SSIZE,
  GA_NBASE,
  GA_DELIM = 255
};
