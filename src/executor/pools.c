/* Stream-ordered allocation. The memory is there at once, which is no later than the stream needs
 * it. Each launch of a graph gives the same address, so a graph keeps what it has allocated. */
#include <stdlib.h>

#include "executor/allocations.h"
#include "executor/queue.h"

struct graph_allocation {
  void *pointer;
  bool is_in_use; /* a launch has allocated it, and nothing has freed it since */
  struct graph_allocation *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct graph_allocation *graph_allocations;

/* The caller holds the lock. Gives the link to that allocation, or the null one at the end. */
static struct graph_allocation **link_to(const void *pointer) {
  struct graph_allocation **link = &graph_allocations;
  while (*link && (*link)->pointer != pointer)
    link = &(*link)->next;
  return link;
}

/* Gives false unless a graph has allocated the memory. */
static bool set_in_use(const void *pointer, bool is_in_use) {
  pthread_mutex_lock(&lock);
  struct graph_allocation *found = *link_to(pointer);
  if (found)
    found->is_in_use = is_in_use;
  pthread_mutex_unlock(&lock);
  return found;
}

hipError_t rsm_cpu_release(void *pointer) {
  return set_in_use(pointer, false) ? hipSuccess : rsm_cpu_free(pointer);
}

struct task {
  struct rsm_cpu_work work;
  void *pointer;
};

static void use(struct rsm_cpu_work *work) { set_in_use(((struct task *)work)->pointer, true); }

static void release(struct rsm_cpu_work *work) {
  (void)rsm_cpu_release(((struct task *)work)->pointer);
}

/* What is in use outlives its graph, as a plain allocation. */
static void disown(struct rsm_cpu_work *work) {
  pthread_mutex_lock(&lock);
  struct graph_allocation **link = link_to(((struct task *)work)->pointer);
  struct graph_allocation *allocation = *link;
  *link = allocation->next;
  pthread_mutex_unlock(&lock);
  if (!allocation->is_in_use)
    (void)rsm_cpu_free(allocation->pointer);
  free(allocation);
}

hipError_t hipMallocAsync(void **pointer, size_t bytes, hipStream_t stream) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  (void)hipStreamIsCapturing(stream, &status);
  const hipError_t error = rsm_cpu_allocate(pointer, bytes, RSM_CPU_DEVICE);
  if (error != hipSuccess || bytes == 0 || status == hipStreamCaptureStatusNone)
    return error;
  struct graph_allocation *allocation = rsm_cpu_resize(NULL, sizeof *allocation);
  pthread_mutex_lock(&lock);
  *allocation = (struct graph_allocation){*pointer, false, graph_allocations};
  graph_allocations = allocation;
  pthread_mutex_unlock(&lock);
  const struct task task = {{.run = use, .destroy = disown}, *pointer};
  return rsm_cpu_submit(stream, &task.work, sizeof task);
}

hipError_t hipFreeAsync(void *pointer, hipStream_t stream) {
  const struct rsm_cpu_range range = rsm_cpu_find_range(pointer, 1);
  if (!pointer || range.base != pointer || !(range.kind & RSM_CPU_ALLOCATED))
    return rsm_cpu_require(!pointer);
  const struct task task = {{.run = release}, pointer};
  return rsm_cpu_submit(stream, &task.work, sizeof task);
}

/* The one pool keeps no memory back, whatever its threshold. */
static struct ihipMemPoolHandle_t {
  _Atomic uint64_t release_threshold;
} default_pool;

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int device) {
  if (pool)
    *pool = &default_pool;
  return rsm_cpu_require(pool && device >= 0);
}

hipError_t hipMallocFromPoolAsync(void **pointer, size_t bytes, hipMemPool_t pool,
                                  hipStream_t stream) {
  return hipMallocAsync(pool == &default_pool ? pointer : NULL, bytes, stream);
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  if (pool != &default_pool || attribute != hipMemPoolAttrReleaseThreshold || !value)
    return rsm_cpu_require(false);
  pool->release_threshold = *(uint64_t *)value;
  return hipSuccess;
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  if (pool != &default_pool || attribute != hipMemPoolAttrReleaseThreshold || !value)
    return rsm_cpu_require(false);
  *(uint64_t *)value = pool->release_threshold;
  return hipSuccess;
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t bytes) {
  (void)bytes;
  return rsm_cpu_require(pool == &default_pool);
}
