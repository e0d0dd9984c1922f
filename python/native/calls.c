/* The library's calls that Python can make. */
#include "native.h"

#include <rocshmem/rocshmem.h>

#include "api/nccl/calls.h"

/* The communicators' calls go by their internal symbols, since the process may have the real NCCL.
 */
#define DECLARE(result, name, parameters, arguments) \
  result own_##name parameters __asm__(RSM_NCCL_SYMBOL(name));
RSM_NCCL_CALLS(DECLARE)

/* The arguments of a call, by their kinds in native.h. */
#define I(n) arguments[n].number
#define W(n) arguments[n].wide
#define B(n) arguments[n].bits
#define Z(n) arguments[n].size
#define P(n) arguments[n].pointer
#define T(n) arguments[n].team

static const char *failure_message(void) {
  static _Thread_local rocshmem_failure_t failure;
  return rocshmem_query_failure(&failure) == ROCSHMEM_SUCCESS ? NULL : failure.message;
}

static rocshmem_team_t split(rocshmem_team_t parent, int start, int stride, int size) {
  rocshmem_team_t team = ROCSHMEM_TEAM_INVALID;
  rocshmem_team_split_strided(parent, start, stride, size, NULL, 0, &team);
  return team;
}

void enqueue_reduction(bool scatters, int reduction, rocshmem_team_t team, void *dest,
                       const void *source, int64_t count, hipStream_t stream) {
  (scatters ? rocshmem_internal_reduce_scatter_on_stream : rocshmem_internal_allreduce_on_stream)(
      rsm_new_call(NULL, scatters ? "reduce_scatter" : "allreduce", true), reduction, team, dest,
      source, count, stream);
}

static void reduce(const union value *arguments, bool scatters) {
  enqueue_reduction(scatters, RSM_CANONICAL_REDUCTION(I(4), I(5)), T(0), P(1), P(2), (int64_t)Z(3),
                    P(6));
}

static void reduce_and_normalize(const union value *arguments) {
  const rocshmem_rmsnorm_t norm = {P(6),  P(7),  P(8),  (float)arguments[9].real,
                                   P(10), I(11), P(12), P(13)};
  if (I(5) == RSM_F16)
    rocshmem_half_sum_reduce_rmsnorm_on_stream(T(0), P(1), P(2), Z(3), Z(4), &norm, P(14));
  else
    rocshmem_bfloat16_sum_reduce_rmsnorm_on_stream(T(0), P(1), P(2), Z(3), Z(4), &norm, P(14));
}

static void move_tile(const union value *arguments) {
  struct rsm_shape shape = {.run = Z(5)};
  for (int level = 0, first = 6; level < RSM_MAX_LEVELS; ++level, first += 3)
    shape.levels[level] = (struct rsm_level){Z(first), W(first + 1), W(first + 2)};
  rocshmem_internal_tile_on_stream(I(0), P(1), P(2), &shape, I(3), P(4));
}

static wholememory_matrix_description_t matrix(int64_t rows, int64_t columns, int64_t stride,
                                               int type) {
  return (wholememory_matrix_description_t){{rows, columns}, stride, 0, type};
}

/* The start goes on in another thread, so that Python can time it and interrupt it. */
static ncclComm_t start_communicator(const ncclUniqueId *id, int rank, int size) {
  ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  config.blocking = 0;
  ncclComm_t comm = NULL;
  own_ncclCommInitRankConfig(&comm, size, *id, rank, &config);
  return comm;
}

static int communicator_state(ncclComm_t comm) {
  ncclResult_t state = ncclSuccess;
  own_ncclCommGetAsyncError(comm, &state);
  return (int)state;
}

/* X(name, need, result, parameters, expression). SAME and VOID name a call as the library does, and
 * take its arguments in place of the expression. */
#define SAME(X, name, need, result, parameters, ...) \
  X(name, need, result, parameters, name(__VA_ARGS__))
#define VOID(X, name, need, parameters, ...) SAME(X, name, need, NONE, parameters, __VA_ARGS__)
#define INTERNAL(X, name, need, result, parameters, ...) \
  X(name, need, result, parameters, rocshmem_internal_##name(__VA_ARGS__))
#define NCCL(X, name, parameters, ...) X(name, NO_JOB, NUMBER, parameters, own_##name(__VA_ARGS__))

/* clang-format off */
#define CALLS(X) \
  INTERNAL(X, choose_device, NO_JOB, NUMBER, "ii", I(0), I(1)) \
  VOID(X, rocshmem_get_uniqueid, NO_JOB, "p", P(0)) \
  INTERNAL(X, start_job, NO_JOB, NONE, "iip", I(0), I(1), P(2)) \
  INTERNAL(X, end_job, A_JOB, POINTER, "i", I(0)) \
  INTERNAL(X, abort_job, A_JOB, NONE, "", ) \
  X(failure_message, A_JOB, TEXT, "", failure_message()) \
  VOID(X, rocshmem_global_exit, NO_JOB, "i", I(0)) \
  VOID(X, rocshmem_hipmodule_init, A_JOB, "pp", P(0), P(1)) \
  INTERNAL(X, module_needs_init, NO_JOB, NUMBER, "p", P(0)) \
  SAME(X, rocshmem_get_device_ctx, A_JOB, POINTER, "", ) \
  SAME(X, rocshmem_query_backend_type, A_JOB, NUMBER, "", ) \
  VOID(X, rocshmem_dump_stats, A_JOB, "", ) \
  VOID(X, rocshmem_reset_stats, A_JOB, "", ) \
  INTERNAL(X, await_stream, A_HEALTHY_JOB, NUMBER, "ipw", I(0), P(1), W(2)) \
  X(await_any_stream, NO_JOB, NUMBER, "ipw", rocshmem_internal_await_stream(I(0), P(1), W(2))) \
  INTERNAL(X, create_waiting_stream, NO_JOB, POINTER, "", ) \
  INTERNAL(X, await_device, A_JOB, NONE, "", ) \
  \
  SAME(X, rocshmem_malloc, A_HEALTHY_JOB, POINTER, "z", Z(0)) \
  SAME(X, rocshmem_calloc, A_HEALTHY_JOB, POINTER, "zz", Z(0), Z(1)) \
  SAME(X, rocshmem_align, A_HEALTHY_JOB, POINTER, "zz", Z(0), Z(1)) \
  VOID(X, rocshmem_free, A_HEALTHY_JOB, "p", P(0)) \
  INTERNAL(X, vote, A_HEALTHY_JOB, BITS, "tpb", T(0), P(1), B(2)) \
  SAME(X, rocshmem_ptr, A_JOB, POINTER, "pi", P(0), I(1)) \
  VOID(X, rocshmem_buffer_register, A_HEALTHY_JOB, "pz", P(0), Z(1)) \
  VOID(X, rocshmem_buffer_unregister, A_JOB, "p", P(0)) \
  VOID(X, rocshmem_buffer_unregister_all, A_JOB, "", ) \
  SAME(X, rocshmem_buffer_register_symmetric, A_HEALTHY_JOB, POINTER, "pz", P(0), Z(1)) \
  VOID(X, rocshmem_buffer_unregister_symmetric, A_JOB, "p", P(0)) \
  \
  SAME(X, rocshmem_team_my_pe, A_JOB, NUMBER, "t", T(0)) \
  SAME(X, rocshmem_team_n_pes, A_JOB, NUMBER, "t", T(0)) \
  SAME(X, rocshmem_team_translate_pe, A_JOB, NUMBER, "tit", T(0), I(1), T(2)) \
  X(shared_team, A_JOB, TEAM, "", ROCSHMEM_TEAM_SHARED) \
  X(rocshmem_team_split_strided, A_HEALTHY_JOB, TEAM, "tiii", split(T(0), I(1), I(2), I(3))) \
  VOID(X, rocshmem_team_split_2d, A_HEALTHY_JOB, "tipp", T(0), I(1), NULL, 0, P(2), NULL, 0, P(3)) \
  VOID(X, rocshmem_team_destroy, A_JOB, "t", T(0)) \
  \
  VOID(X, rocshmem_barrier, A_HEALTHY_JOB, "t", T(0)) \
  VOID(X, rocshmem_fence, A_HEALTHY_JOB, "", ) \
  VOID(X, rocshmem_quiet, A_HEALTHY_JOB, "", ) \
  VOID(X, rocshmem_putmem, A_HEALTHY_JOB, "ppzi", P(0), P(1), Z(2), I(3)) \
  VOID(X, rocshmem_getmem, A_HEALTHY_JOB, "ppzi", P(0), P(1), Z(2), I(3)) \
  SAME(X, rocshmem_signal_wait_until, A_HEALTHY_JOB, BITS, "pib", P(0), I(1), B(2)) \
  INTERNAL(X, atomic, A_HEALTHY_JOB, BITS, "ipzbbi", \
           rsm_new_call(NULL, "an atomic", true), I(0), P(1), Z(2), B(3), B(4), I(5)) \
  \
  VOID(X, rocshmem_putmem_on_stream, A_HEALTHY_JOB, "ppzip", P(0), P(1), Z(2), I(3), P(4)) \
  VOID(X, rocshmem_getmem_on_stream, A_HEALTHY_JOB, "ppzip", P(0), P(1), Z(2), I(3), P(4)) \
  VOID(X, rocshmem_putmem_signal_on_stream, A_HEALTHY_JOB, "ppzpbiip", \
       P(0), P(1), Z(2), P(3), B(4), I(5), I(6), P(7)) \
  VOID(X, rocshmem_signal_wait_until_on_stream, A_HEALTHY_JOB, "pibp", P(0), I(1), B(2), P(3)) \
  VOID(X, rocshmem_quiet_on_stream, A_HEALTHY_JOB, "p", P(0)) \
  X(tile_on_stream, A_HEALTHY_JOB, NONE, "ippipzzwwzwwzwwzww", move_tile(arguments)) \
  \
  VOID(X, rocshmem_barrier_on_stream, A_HEALTHY_JOB, "tp", T(0), P(1)) \
  VOID(X, rocshmem_broadcastmem_on_stream, A_HEALTHY_JOB, "tppzip", T(0), P(1), P(2), Z(3), I(4), P(5)) \
  VOID(X, rocshmem_alltoallmem_on_stream, A_HEALTHY_JOB, "tppzp", T(0), P(1), P(2), Z(3), P(4)) \
  VOID(X, rocshmem_fcollectmem_on_stream, A_HEALTHY_JOB, "tppzp", T(0), P(1), P(2), Z(3), P(4)) \
  VOID(X, rocshmem_alltoallvmem_on_stream, A_HEALTHY_JOB, "tppppppp", \
       T(0), P(1), P(2), P(3), P(4), P(5), P(6), P(7)) \
  VOID(X, rocshmem_alltoallvmem_packed_on_stream, A_HEALTHY_JOB, "tpzppppppp", \
       T(0), P(1), Z(2), P(3), P(4), P(5), P(6), P(7), P(8), P(9)) \
  X(allreduce, A_HEALTHY_JOB, NONE, "tppziip", reduce(arguments, false)) \
  X(reduce_scatter, A_HEALTHY_JOB, NONE, "tppziip", reduce(arguments, true)) \
  X(allreduce_rmsnorm, A_HEALTHY_JOB, NONE, "tppzzippprpippp", reduce_and_normalize(arguments)) \
  INTERNAL(X, refuse_on_stream, A_HEALTHY_JOB, NONE, "tp", T(0), P(1)) \
  \
  INTERNAL(X, open_table, NO_JOB, POINTER, "piiwwiii", \
           P(0), I(1), I(2), matrix(W(3), W(4), W(4), I(5)), I(6), I(7)) \
  INTERNAL(X, close_table, NO_JOB, NUMBER, "pi", P(0), I(1)) \
  INTERNAL(X, move_rows, NO_JOB, NONE, "pipwwwipwip", P(0), I(1), P(2), \
           matrix(W(3), W(4), W(5), I(6)), P(7), wholememory_create_array_desc(W(8), 0, I(9)), P(10)) \
  INTERNAL(X, table_share, NO_JOB, POINTER, "p", P(0)) \
  INTERNAL(X, table_barrier, NO_JOB, NONE, "p", P(0)) \
  INTERNAL(X, table_failure, NO_JOB, TEXT, "p", P(0)) \
  \
  X(start_communicator, NO_JOB, POINTER, "pii", start_communicator(P(0), I(1), I(2))) \
  X(communicator_state, NO_JOB, NUMBER, "p", communicator_state(P(0))) \
  INTERNAL(X, communicator_has_proxy, NO_JOB, NUMBER, "p", P(0)) \
  X(communicator_error, NO_JOB, TEXT, "p", own_ncclGetLastError(P(0))) \
  NCCL(X, ncclCommRevoke, "p", P(0), NCCL_REVOKE_DEFAULT) \
  NCCL(X, ncclCommAbort, "p", P(0)) \
  NCCL(X, ncclAllReduce, "ppziipp", P(0), P(1), Z(2), I(3), I(4), P(5), P(6)) \
  NCCL(X, ncclReduce, "ppziiipp", P(0), P(1), Z(2), I(3), I(4), I(5), P(6), P(7)) \
  NCCL(X, ncclReduceScatter, "ppziipp", P(0), P(1), Z(2), I(3), I(4), P(5), P(6)) \
  NCCL(X, ncclBcast, "pzipp", P(0), Z(1), ncclUint8, I(2), P(3), P(4)) \
  NCCL(X, ncclAllGather, "ppzpp", P(0), P(1), Z(2), ncclUint8, P(3), P(4)) \
  NCCL(X, ncclGather, "ppzipp", P(0), P(1), Z(2), ncclUint8, I(3), P(4), P(5)) \
  NCCL(X, ncclScatter, "ppzipp", P(0), P(1), Z(2), ncclUint8, I(3), P(4), P(5)) \
  NCCL(X, ncclAlltoAll, "ppzpp", P(0), P(1), Z(2), ncclUint8, P(3), P(4)) \
  NCCL(X, ncclAlltoAllv, "pppppppp", P(0), P(1), P(2), P(3), P(4), P(5), ncclUint8, P(6), P(7)) \
  NCCL(X, ncclSend, "pzipp", P(0), Z(1), ncclUint8, I(2), P(3), P(4)) \
  NCCL(X, ncclRecv, "pzipp", P(0), Z(1), ncclUint8, I(2), P(3), P(4))
/* clang-format on */

#define AS_NONE(expression) ((void)(expression), (union value){0})
#define AS_NUMBER(expression) \
  (union value) { .number = (int)(expression) }
#define AS_BITS(expression) \
  (union value) { .bits = (expression) }
#define AS_POINTER(expression) \
  (union value) { .pointer = (expression) }
#define AS_TEAM(expression) \
  (union value) { .team = (expression) }
#define AS_TEXT(expression) \
  (union value) { .text = (expression) }
enum {
  KIND_NONE = '-',
  KIND_NUMBER = 'i',
  KIND_BITS = 'b',
  KIND_POINTER = 'p',
  KIND_TEAM = 't',
  KIND_TEXT = 's'
};

#define DEFINE(name, need, result, parameters, expression)                                      \
  static union value run_##name(const union value *arguments) {                                 \
    (void)arguments;                                                                            \
    return AS_##result(expression);                                                             \
  }                                                                                             \
  static PyObject *python_##name(PyObject *module, PyObject *const *given, Py_ssize_t count) {  \
    static const struct native_call call = {#name, parameters, KIND_##result, RSM_NEEDS_##need, \
                                            run_##name};                                        \
    (void)module;                                                                               \
    return invoke(&call, given, count);                                                         \
  }
CALLS(DEFINE)

/* The garbage collector calls this, perhaps in a signal handler that runs inside another call. */
static PyObject *release_job(PyObject *module, PyObject *job) {
  (void)module;
  void *address = PyLong_AsVoidPtr(job);
  if (!address)
    return NULL;
  PyThreadState *interpreter = PyEval_SaveThread();
  rocshmem_internal_release_job(address);
  PyEval_RestoreThread(interpreter);
  Py_RETURN_NONE;
}

#define LIST(name, ...) {#name, (PyCFunction)(void (*)(void))python_##name, METH_FASTCALL, NULL},
PyMethodDef native_calls[] = {
    CALLS(LIST){"release_job", release_job, METH_O, NULL},
    {"export_dlpack", export_dlpack, METH_VARARGS, NULL},
    {"enqueue_on_tensors", (PyCFunction)(void (*)(void))enqueue_on_tensors, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL}};
