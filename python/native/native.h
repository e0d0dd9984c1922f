/* The extension module rocshmem4py._native. It passes only numbers: the Python package gives them
 * their names, checks and objects.
 *
 *   invoke.c   makes one call of the library, and turns its outcome into a result or an exception
 *   calls.c    lists the calls
 *   dlpack.c   lends memory to array libraries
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

extern PyMethodDef native_calls[];
extern PyObject *error_type, *failure_type;

PyObject *export_dlpack(PyObject *module, PyObject *arguments);
