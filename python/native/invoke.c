/* Makes one call of the library from Python, without the interpreter's lock. */
#include "native.h"

#include <time.h>

enum { PYTHON_TEAM_WORLD = 0, PYTHON_TEAM_INVALID = -1, SIGNAL_CHECK_MS = 50 };

static _Thread_local struct {
  PyThreadState *interpreter; /* null outside a call */
  int64_t checked_ms;
  bool is_interrupted;
} running;

/* Lets Python run its signal handlers now and then. One that raises interrupts the call. */
static bool is_interrupted(const void *unused) {
  (void)unused;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  const int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1000000;
  if (running.checked_ms == 0)
    running.checked_ms = now_ms;
  if (!running.is_interrupted && now_ms - running.checked_ms >= SIGNAL_CHECK_MS) {
    running.checked_ms = now_ms;
    PyEval_RestoreThread(running.interpreter);
    running.is_interrupted = PyErr_CheckSignals() != 0;
    PyEval_SaveThread();
  }
  return running.is_interrupted;
}

bool from_python(char kind, PyObject *object, union value *value) {
  if (kind == 'r') {
    value->real = PyFloat_AsDouble(object);
    return !PyErr_Occurred();
  }
  if (kind == 'b') {
    PyObject *index = PyNumber_Index(object);
    value->bits = index ? PyLong_AsUnsignedLongLong(index) : 0;
    Py_XDECREF(index);
    return !PyErr_Occurred();
  }
  const long long number = PyLong_AsLongLong(object);
  if (number == -1 && PyErr_Occurred())
    return false;
  switch (kind) {
  case 'i': value->number = (int)number; return value->number == number;
  case 'w': value->wide = number; return true;
  case 'z': value->size = (size_t)number; return number >= 0;
  case 'p': value->pointer = (void *)(uintptr_t)number; return number >= 0;
  default:
    value->team = number == PYTHON_TEAM_WORLD     ? ROCSHMEM_TEAM_WORLD
                  : number == PYTHON_TEAM_INVALID ? ROCSHMEM_TEAM_INVALID
                                                  : (rocshmem_team_t)(uintptr_t)number;
    return true;
  }
}

static PyObject *to_python(char kind, union value value) {
  switch (kind) {
  case 'i': return PyLong_FromLong(value.number);
  case 'b': return PyLong_FromUnsignedLongLong(value.bits);
  case 'p': return PyLong_FromVoidPtr(value.pointer);
  case 't':
    return value.team ? PyLong_FromVoidPtr(value.team) : PyLong_FromLong(PYTHON_TEAM_INVALID);
  case 's':
    if (value.text)
      return PyUnicode_FromFormat("%s", value.text);
    Py_RETURN_NONE;
  default: Py_RETURN_NONE;
  }
}

static PyObject *refuse_argument(const struct native_call *call, char kind, PyObject *argument) {
  const bool has_wrong_type = PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_TypeError);
  PyErr_Clear();
  const char *wanted = kind == 'r'   ? "a number"
                       : kind == 'p' ? "an address"
                       : kind == 'z' ? "a size from 0 up"
                       : kind == 't' ? "a team"
                       : kind == 'b' ? "an unsigned 64-bit integer"
                       : kind == 'i' ? "a 32-bit integer"
                                     : "a 64-bit integer";
  return PyErr_Format(has_wrong_type ? PyExc_TypeError : PyExc_ValueError,
                      "%s: got %.100R where %s is needed.", call->name, argument, wanted);
}

PyObject *invoke(const struct native_call *call, PyObject *const *arguments, Py_ssize_t count) {
  if ((size_t)count != strlen(call->parameters))
    return PyErr_Format(PyExc_TypeError, "%s takes %zu arguments, but got %zd.", call->name,
                        strlen(call->parameters), count);
  union value values[MOST_PARAMETERS];
  for (Py_ssize_t i = 0; i < count; ++i)
    if (!from_python(call->parameters[i], arguments[i], &values[i]))
      return refuse_argument(call, call->parameters[i], arguments[i]);
  return invoke_on_values(call, values);
}

PyObject *invoke_on_values(const struct native_call *call, const union value *values) {
  if (running.interpreter)
    return PyErr_Format(error_type,
                        "%s: called from a signal handler, while this thread waits in the library. "
                        "Raise an exception there instead.",
                        call->name);

  running.checked_ms = 0;
  running.is_interrupted = false;
  running.interpreter = PyEval_SaveThread();
  union value result = {0};
  if (rocshmem_internal_begin_call(call->name, call->need, is_interrupted, NULL))
    result = call->run(values);
  struct rsm_text message;
  const enum rsm_call_outcome outcome = rocshmem_internal_end_call(call->need, &message);
  PyEval_RestoreThread(running.interpreter);
  running.interpreter = NULL;

  if (running.is_interrupted)
    return NULL;
  if (outcome != RSM_SUCCEEDED)
    return PyErr_Format(outcome == RSM_MET_A_FAILURE ? failure_type : error_type, "%s",
                        message.text);
  return to_python(call->result, result);
}
