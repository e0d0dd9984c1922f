/* The collectives on dense tensors, which DLPack's C interface describes. To ask a tensor the same
 * questions from Python takes as long as the launch.
 *
 * Anything unusual, and so any mistake, is left to the Python package, which has the messages. */
#include "native.h"

#include <rocshmem/rocshmem.h>

/* The start of DLPack's exchange table, which an array's type holds in a capsule. */
struct dlpack_exchange {
  uint32_t major, minor;
  void *earlier_table, *allocate, *export_owned, *import_owned;
  int (*describe)(void *array, struct dlpack_tensor *tensor);
};

enum { EXCHANGE, OPERATION, TEAM, DEST, SOURCE, OP_OR_ROOT, STREAM, ARGUMENTS };
enum { DEST_COUNT = ARGUMENTS, SOURCE_COUNT, ELEMENT_BYTES, TYPE, VALUES };
enum { DLPACK_CPU = 1, NO_TYPE = -1 };

static int type_of(const struct dlpack_tensor *tensor) {
  const int bits = tensor->type_bits;
  /* PyTorch describes its integers of under 8 bits as bytes, so bytes take the general path. */
  if (tensor->type_code == DLPACK_SIGNED)
    return bits == 32 ? RSM_I32 : bits == 64 ? RSM_I64 : NO_TYPE;
  if (tensor->type_code == DLPACK_FLOAT)
    return bits == 16 ? RSM_F16 : bits == 32 ? RSM_F32 : RSM_F64;
  return tensor->type_code == DLPACK_BFLOAT ? RSM_BF16 : NO_TYPE;
}

static const char *name_of(int operation) {
  return operation == RSM_OP_ALLREDUCE        ? "allreduce"
         : operation == RSM_OP_REDUCE_SCATTER ? "reduce_scatter"
         : operation == RSM_OP_ALLGATHER      ? "allgather"
         : operation == RSM_OP_ALLTOALL       ? "alltoall"
                                              : "broadcast";
}

/* Gives false unless the array is dense, and on this platform's kind of device. */
static bool read_dense(const struct dlpack_exchange *exchange, PyObject *array,
                       struct dlpack_tensor *tensor, union value *address, union value *count) {
  if (exchange->describe(array, tensor) != 0 ||
      (tensor->device_type == DLPACK_CPU) != (strcmp(ROCSHMEM_PLATFORM, "cpu") == 0))
    return false;
  address->pointer = (char *)tensor->data + tensor->byte_offset;
  count->wide = 1;
  for (int axis = tensor->dimensions - 1; axis >= 0; --axis) {
    if (tensor->shape[axis] != 1 && tensor->strides[axis] != count->wide)
      return false;
    count->wide *= tensor->shape[axis];
  }
  return true;
}

static bool enqueue(const union value *values) {
  const int operation = values[OPERATION].number;
  rocshmem_team_t team = values[TEAM].team;
  void *dest = values[DEST].pointer;
  const void *source = values[SOURCE].pointer;
  const int64_t count = values[SOURCE_COUNT].wide;
  const size_t bytes = (size_t)count * values[ELEMENT_BYTES].size;
  const int op_or_root = values[OP_OR_ROOT].number;
  hipStream_t stream = values[STREAM].pointer;

  const int members = rocshmem_team_n_pes(team);
  const bool scatters = operation == RSM_OP_REDUCE_SCATTER;
  if (members < 1 || (operation == RSM_OP_ALLTOALL && count % members != 0) ||
      values[DEST_COUNT].wide * (scatters ? members : 1) !=
          count * (operation == RSM_OP_ALLGATHER ? members : 1))
    return false;
  if (operation == RSM_OP_ALLGATHER)
    rocshmem_fcollectmem_on_stream(team, dest, source, bytes, stream);
  else if (operation == RSM_OP_ALLTOALL)
    rocshmem_alltoallmem_on_stream(team, dest, source, bytes / (size_t)members, stream);
  else if (operation == RSM_OP_BROADCAST)
    rocshmem_broadcastmem_on_stream(team, dest, source, bytes, op_or_root, stream);
  else
    enqueue_reduction(scatters, RSM_CANONICAL_REDUCTION(values[TYPE].number, op_or_root), team,
                      dest, source, values[DEST_COUNT].wide, stream);
  return true;
}

static union value run(const union value *values) {
  return (union value){.number = enqueue(values)};
}

/* Gives a true value if it has made the call. The arrays must be of the exchange table's type. */
PyObject *enqueue_on_tensors(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
  (void)module;
  const struct dlpack_exchange *exchange =
      count == ARGUMENTS ? PyCapsule_GetPointer(arguments[EXCHANGE], "dlpack_exchange_api") : NULL;
  union value values[VALUES];
  struct dlpack_tensor dest;
  struct dlpack_tensor source;
  if (exchange && exchange->major == 1 && exchange->describe &&
      from_python('i', arguments[OPERATION], &values[OPERATION]) &&
      from_python('t', arguments[TEAM], &values[TEAM]) &&
      from_python('i', arguments[OP_OR_ROOT], &values[OP_OR_ROOT]) &&
      from_python('p', arguments[STREAM], &values[STREAM]) &&
      read_dense(exchange, arguments[DEST], &dest, &values[DEST], &values[DEST_COUNT]) &&
      read_dense(exchange, arguments[SOURCE], &source, &values[SOURCE], &values[SOURCE_COUNT]) &&
      type_of(&dest) != NO_TYPE && type_of(&dest) == type_of(&source)) {
    values[TYPE].number = type_of(&dest);
    values[ELEMENT_BYTES].size = dest.type_bits / 8U;
    const struct native_call call = {name_of(values[OPERATION].number), "", 'i',
                                     RSM_NEEDS_A_HEALTHY_JOB, run};
    return invoke_on_values(&call, values);
  }
  PyErr_Clear();
  Py_RETURN_FALSE;
}
