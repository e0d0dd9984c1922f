/* Starts the extension module, with its exceptions and constants. */
#include "native.h"

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/nccl.h>

PyObject *error_type, *failure_type;

/* clang-format off */
#define CONSTANTS(X) \
  X(ROCSHMEM_SUCCESS) X(ROCSHMEM_ERROR) X(ROCSHMEM_UNIQUE_ID_BYTES) \
  X(ROCSHMEM_SIGNAL_SET) X(ROCSHMEM_SIGNAL_ADD) \
  X(ROCSHMEM_CMP_EQ) X(ROCSHMEM_CMP_NE) X(ROCSHMEM_CMP_GT) X(ROCSHMEM_CMP_GE) X(ROCSHMEM_CMP_LT) \
  X(ROCSHMEM_CMP_LE) \
  X(ROCSHMEM_SUM) X(ROCSHMEM_MAX) X(ROCSHMEM_MIN) X(ROCSHMEM_PROD) X(ROCSHMEM_AND) X(ROCSHMEM_OR) \
  X(ROCSHMEM_XOR) X(ROCSHMEM_FP8_E4M3) X(ROCSHMEM_FP8_E4M3_FNUZ) \
  X(GDA_BACKEND) X(RO_BACKEND) X(IPC_BACKEND) X(RSM_MAX_LEVELS) \
  X(RSM_I8) X(RSM_U8) X(RSM_I16) X(RSM_U16) X(RSM_I32) X(RSM_U32) X(RSM_I64) X(RSM_U64) \
  X(RSM_F16) X(RSM_BF16) X(RSM_F32) X(RSM_F64) X(RSM_COMPLEX_F32) X(RSM_COMPLEX_F64) \
  X(RSM_ATOMIC_FETCH) X(RSM_ATOMIC_SET) X(RSM_ATOMIC_SWAP) X(RSM_ATOMIC_COMPARE_SWAP) \
  X(RSM_ATOMIC_ADD) X(RSM_ATOMIC_AND) X(RSM_ATOMIC_OR) X(RSM_ATOMIC_XOR) \
  X(WHOLEMEMORY_DT_FLOAT) X(WHOLEMEMORY_DT_HALF) X(WHOLEMEMORY_DT_DOUBLE) X(WHOLEMEMORY_DT_BF16) \
  X(WHOLEMEMORY_DT_INT) X(WHOLEMEMORY_DT_INT64) X(WHOLEMEMORY_DT_INT16) X(WHOLEMEMORY_DT_INT8) \
  X(WHOLEMEMORY_MT_CONTINUOUS) X(WHOLEMEMORY_MT_CHUNKED) X(WHOLEMEMORY_MT_DISTRIBUTED) \
  X(WHOLEMEMORY_ML_DEVICE) X(WHOLEMEMORY_ML_HOST) \
  X(ncclInProgress) X(ncclSum) X(ncclProd) X(ncclMax) X(ncclMin) X(ncclAvg) X(ncclNumTypes) \
  X(ncclInt8) X(ncclUint8) X(ncclInt32) X(ncclUint32) X(ncclInt64) X(ncclUint64) X(ncclFloat16) \
  X(ncclFloat32) X(ncclFloat64) X(ncclBfloat16) X(ncclFloat8e4m3) X(ncclFloat8e5m2) \
  X(RSM_OP_ALLREDUCE) X(RSM_OP_REDUCE_SCATTER) X(RSM_OP_ALLGATHER) X(RSM_OP_ALLTOALL) \
  X(RSM_OP_BROADCAST) X(hipStreamPerThread)
/* clang-format on */

static bool add(PyObject *module, const char *name, PyObject *owned) {
  const bool is_added = PyModule_AddObjectRef(module, name, owned) == 0;
  Py_XDECREF(owned);
  return is_added;
}

static bool add_exceptions(PyObject *module) {
  error_type = PyErr_NewExceptionWithDoc("rocshmem4py.Error", "The library has refused a call.",
                                         PyExc_RuntimeError, NULL);
  if (PyModule_AddObjectRef(module, "Error", error_type) != 0)
    return false;
  failure_type = PyErr_NewExceptionWithDoc("rocshmem4py.Failure",
                                           "A rank was lost, ranks have disagreed, or a wait was "
                                           "stopped. Unfinished results are not valid.",
                                           error_type, NULL);
  return PyModule_AddObjectRef(module, "Failure", failure_type) == 0;
}

PyMODINIT_FUNC PyInit__native(void) {
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "rocshmem4py._native",
                                   .m_size = -1, .m_methods = native_calls};
  rocshmem_internal_load_binding();
  PyObject *module = PyModule_Create(&definition);
#define FORMAT(name) "sL"
#define PAIR(name) , #name, (long long)(name)
  if (module && add_exceptions(module) &&
      add(module, "CONSTANTS", Py_BuildValue("{" CONSTANTS(FORMAT) "}" CONSTANTS(PAIR))) &&
      add(module, "PLATFORM", PyUnicode_FromString(ROCSHMEM_PLATFORM)) &&
      add(module, "VERSION", PyUnicode_FromString(ROCSHMEM_VERSION)))
    return module;
  Py_XDECREF(module);
  return NULL;
}
