/* The parts of platform.h that are particular to the CPU executor. Kernels run in the process
 * itself, and every kind of memory is host memory. */
#include "platform/common/host_memory.h"
#include "platform/common/plain_hip.h"
#include "platform/common/streams.h"

const bool rsm_device_is_host = true;

const char rsm_sharing_advice[] = "Raise `ulimit -v`";

/* The executor gives a graph's allocation its memory at once. */
bool rsm_may_be_graph_allocation(const void *address, hipStream_t stream) {
  (void)address;
  (void)stream;
  return false;
}

hipError_t rsm_shared_create(struct rsm_shared_memory *memory, enum rsm_memory_kind kind,
                             size_t bytes, hipStream_t stream) {
  (void)kind;
  (void)stream;
  return rsm_host_memory_create(memory, bytes);
}

hipError_t rsm_shared_export(struct rsm_shared_memory *memory) {
  (void)memory; /* A peer needs only the file. */
  return hipSuccess;
}

hipError_t rsm_shared_attach(struct rsm_shared_memory *memory) {
  return rsm_host_memory_attach(memory);
}

void rsm_shared_release(struct rsm_shared_memory *memory) { rsm_host_memory_release(memory); }

bool rsm_atomics_are_coherent(int device, const char *peer_bus_id, enum rsm_memory_kind kind) {
  (void)device;
  (void)peer_bus_id;
  (void)kind;
  return true;
}

/* The executor never shuts down. */
bool rsm_keep_memory_at_exit(int device) {
  (void)device;
  return true;
}

hipError_t rsm_prepare_for_launches(hipStream_t stream) {
  (void)stream;
  return hipSuccess;
}

bool rsm_is_shut_down(hipError_t error) {
  (void)error;
  return false;
}

const char rsm_copier_advice[] = "Check that the process gets enough of the CPU";

/* A copier is only a stream, since each stream has a thread of its own. */
hipError_t rsm_copier_open(struct rsm_copier **copier, int device) {
  (void)device;
  hipStream_t stream = NULL;
  const hipError_t error = rsm_create_stream(&stream, RSM_STREAM_NEVER_WAITS);
  *copier = (struct rsm_copier *)stream;
  return error;
}

hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows) {
  return rsm_copy_on_stream((hipStream_t)copier, dest, dest_pitch, source, source_pitch, bytes,
                            rows);
}

/* It goes backwards, so that a test sees whether the order matters. */
hipError_t rsm_copier_scatter(struct rsm_copier *copier, struct rsm_scatter *scatter) {
  hipError_t error = hipSuccess;
  for (size_t i = scatter->count; i-- > 0 && error == hipSuccess;)
    error =
        rsm_copier_copy(copier, scatter->dests[i], 0, scatter->sources[i], 0, scatter->bytes[i], 1);
  return error;
}

hipError_t rsm_copier_wait(struct rsm_copier *copier) {
  return hipStreamSynchronize((hipStream_t)copier);
}

void rsm_copier_close(struct rsm_copier *copier) { (void)hipStreamDestroy((hipStream_t)copier); }

const char rsm_doorbell_advice[] = "check that the NIC's driver has mapped them";

void *rsm_map_doorbells(void *page, size_t bytes) {
  (void)bytes;
  return page;
}

void rsm_unmap_doorbells(void *page) { (void)page; }

int rsm_export_dmabuf(void *base, size_t bytes, uint64_t *offset) {
  (void)base;
  (void)bytes;
  *offset = 0;
  return -1;
}
