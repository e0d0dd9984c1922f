/* Lends bytes to an array library through DLPack. The structures have the layouts of its ABI. */
#include "native.h"

/* What a capsule holds before version 1.0, and from it on. */
struct dlpack_unversioned {
  struct dlpack_tensor tensor;
  void *context;
  void (*release)(void *self);
};

struct dlpack_versioned {
  uint32_t major, minor;
  void *context;
  void (*release)(void *self);
  uint64_t flags;
  struct dlpack_tensor tensor;
};

struct loan {
  union {
    struct dlpack_unversioned unversioned;
    struct dlpack_versioned versioned;
  };
  int64_t length, stride;
  PyObject *owner;
};

/* Any thread may end a loan, even after the interpreter has gone. */
static void end_loan(void *self) {
  struct loan *loan = self;
  if (Py_IsInitialized()) {
    const PyGILState_STATE state = PyGILState_Ensure();
    Py_DECREF(loan->owner);
    PyGILState_Release(state);
  }
  free(loan);
}

/* A borrower renames the capsule, and then ends the loan by itself. */
static void discard_capsule(PyObject *capsule) {
  const char *name = PyCapsule_GetName(capsule);
  if (name && strncmp(name, "dltensor", strlen("dltensor")) == 0)
    end_loan(PyCapsule_GetPointer(capsule, name));
}

/* export_dlpack(owner, address, length, device_type, device, is_versioned). The borrower keeps
 * `owner` alive. */
PyObject *export_dlpack(PyObject *module, PyObject *arguments) {
  (void)module;
  PyObject *owner = NULL;
  unsigned long long address = 0;
  long long length = 0;
  struct dlpack_tensor tensor = {
      .dimensions = 1, .type_code = DLPACK_UNSIGNED, .type_bits = 8, .type_lanes = 1};
  int is_versioned = 0;
  if (!PyArg_ParseTuple(arguments, "OKLiip", &owner, &address, &length, &tensor.device_type,
                        &tensor.device, &is_versioned))
    return NULL;
  struct loan *loan = malloc(sizeof *loan);
  if (!loan)
    return PyErr_NoMemory();
  *loan = (struct loan){.length = length, .stride = 1, .owner = Py_NewRef(owner)};
  tensor.data = (void *)(uintptr_t)address;
  tensor.shape = &loan->length;
  tensor.strides = &loan->stride;
  if (is_versioned)
    loan->versioned = (struct dlpack_versioned){.major = 1, .release = end_loan, .tensor = tensor};
  else
    loan->unversioned = (struct dlpack_unversioned){.tensor = tensor, .release = end_loan};
  PyObject *capsule =
      PyCapsule_New(loan, is_versioned ? "dltensor_versioned" : "dltensor", discard_capsule);
  if (!capsule)
    end_loan(loan);
  return capsule;
}
