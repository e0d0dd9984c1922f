/* The extension module rocshmem4py._native. It passes numbers: the Python package gives them
 * their names, checks and objects.
 *
 *   invoke.c   makes one call of the library, and turns its outcome into a result or an exception
 *   calls.c    lists the calls
 *   dlpack.c   lends memory to array libraries
 *   tensors.c  reads dense tensors itself, for the collectives' common case
 *   module.c   starts the module, and lists its constants */
#pragma once

/* One binary serves every CPython from 3.10 on. */
#define Py_LIMITED_API 0x030A0000
#include <Python.h>

#include "api/binding/binding.h"

union value {
  int number;
  int64_t wide;
  uint64_t bits;
  size_t size;
  void *pointer;
  const char *text;
  rocshmem_team_t team;
  double real;
};

/* A letter gives the kind of a parameter or a result, and so the member of its value:
 *
 *   i number   w wide   b bits   z size   p pointer   s text   t team   r real   - no result */
struct native_call {
  const char *name, *parameters;
  char result;
  enum rsm_need need;
  union value (*run)(const union value *arguments);
};

enum { MOST_PARAMETERS = 20 };

PyObject *invoke(const struct native_call *call, PyObject *const *arguments, Py_ssize_t count);

/* The two steps of invoke. */
bool from_python(char kind, PyObject *object, union value *value);
PyObject *invoke_on_values(const struct native_call *call, const union value *values);

/* DLPack's description of an array, and some of its codes for types. */
struct dlpack_tensor {
  void *data;
  int32_t device_type, device;
  int32_t dimensions;
  uint8_t type_code, type_bits;
  uint16_t type_lanes;
  int64_t *shape, *strides;
  uint64_t byte_offset;
};

enum { DLPACK_SIGNED, DLPACK_UNSIGNED, DLPACK_FLOAT, DLPACK_BFLOAT = 4 };

void enqueue_reduction(bool scatters, int reduction, rocshmem_team_t team, void *dest,
                       const void *source, int64_t count, hipStream_t stream);

extern PyMethodDef native_calls[];
extern PyObject *error_type, *failure_type;

PyObject *export_dlpack(PyObject *module, PyObject *arguments);
PyObject *enqueue_on_tensors(PyObject *module, PyObject *const *arguments, Py_ssize_t count);
