/* Builds a flat mapping. Each member creates its own runs, and sends their file descriptors to the
 * other members, which map them at the same offsets. */
#include "comm/flat_mapping.h"

#include <stdlib.h>
#include <unistd.h>

#include "heap/capacity.h"
#include "ipc/ipc.h"
#include "platform/common/host_memory.h"

struct rsm_flat_run {
  size_t offset, bytes;
  int owner;
  bool mapped;
};

/* AMD's granularity is 4 KiB. With such pages a fine partition would take 512 times as many
 * mappings, and lose the large fragments that a GPU's TLB relies on. */
enum { LEAST_GPU_PAGE_BYTES = 2 << 20 };

static const struct rsm_control_message message = {.operation = RSM_OP_FLAT_MAPPING};

static hipMemAllocationProp allocation_properties(const struct rsm_world *world) {
  return (hipMemAllocationProp){
      .type = hipMemAllocationTypePinned,
      .requestedHandleType = hipMemHandleTypePosixFileDescriptor,
      .location = {.type = hipMemLocationTypeDevice, .id = world->device}};
}

size_t rsm_own_page_bytes(const struct rsm_world *world) {
  const hipMemAllocationProp properties = allocation_properties(world);
  size_t bytes = 0;
  struct rsm_device_scope scope = rsm_device_enter(world);
  if (hipMemGetAllocationGranularity(&bytes, &properties, hipMemAllocationGranularityRecommended) !=
      hipSuccess) {
    bytes = 0;
    (void)hipGetLastError();
  }
  rsm_device_leave(world, scope);
  return bytes == 0 || rsm_device_is_host || bytes > LEAST_GPU_PAGE_BYTES ? bytes
                                                                          : LEAST_GPU_PAGE_BYTES;
}

size_t rsm_flat_page_bytes(const struct rsm_call *call, const struct rsm_team *team) {
  size_t own = rsm_own_page_bytes(call->world);
  bool able = own > 0;
  for (int rank = 0; rank < team->pes.size; ++rank)
    able = able && rsm_is_mapped(call->world, rsm_world_pe(team->pes, rank));
  return rsm_all_fine(call, team, message, able)
             ? (size_t)rsm_highest(call, team, message, (int64_t)own)
             : 0;
}

/* Collective. Gives the highest fault that any member has met. */
static enum rsm_flat_fault agree(const struct rsm_call *call, const struct rsm_team *team,
                                 hipError_t error) {
  const int64_t highest = rsm_highest(
      call, team, message,
      error == hipSuccess                                               ? RSM_FLAT_NO_FAULT
      : error == hipErrorOutOfMemory                                    ? RSM_FLAT_NO_MEMORY
      : error == hipErrorNotSupported || error == hipErrorInvalidDevice ? RSM_FLAT_UNSUPPORTED
                                                                        : RSM_FLAT_OTHER_FAULT);
  return rsm_has_failed(call->world) ? RSM_FLAT_OTHER_FAULT : (enum rsm_flat_fault)highest;
}

/* Collective. Opens the sockets through which the members pass files. It sets `error` on a member
 * that could not take part. */
static struct rsm_file_group open_circle(const struct rsm_call *call, const struct rsm_team *team,
                                         hipError_t *error) {
  struct rsm_socket_name own = {0};
  struct rsm_file_group circle = {rsm_ipc_open_socket(&own),
                                  rsm_allocate((size_t)call->world->n_pes, sizeof own)};
  if (rsm_check_free_files(team->pes.size, call->name) != RSM_OK)
    *error = hipErrorOutOfMemory;
  else if (circle.socket < 0)
    *error = hipErrorUnknown;
  struct rsm_socket_name *names = rsm_gather_records(call, team, message, &own, sizeof own);
  for (int rank = 0; rank < team->pes.size; ++rank)
    circle.names[rsm_world_pe(team->pes, rank)] = names[rank];
  free(names);
  return circle;
}

static void close_circle(struct rsm_file_group circle) {
  if (circle.socket >= 0)
    close(circle.socket);
  free(circle.names);
}

static void release(struct rsm_flat *flat) {
  for (size_t i = flat->run_count; i-- > 0;)
    if (flat->runs[i].mapped)
      (void)hipMemUnmap(flat->base + flat->runs[i].offset, flat->runs[i].bytes);
  if (flat->on_host.base)
    rsm_host_memory_release(&flat->on_host);
  else if (flat->base)
    (void)hipMemAddressFree(flat->base, flat->bytes);
  free(flat->runs);
  *flat = (struct rsm_flat){0};
}

/* Collective. Keeps the range only if every member has all of it. */
static rsm_status keep_or_release(struct rsm_flat *flat, const struct rsm_call *call,
                                  const struct rsm_team *team, hipError_t error) {
  const enum rsm_flat_fault fault = agree(call, team, error);
  if (fault == RSM_FLAT_NO_FAULT)
    return RSM_OK;
  rsm_log(RSM_ERROR, call->name, "cannot map a range of %zu bytes on %d PEs: %s. %s.", flat->bytes,
          team->pes.size, error == hipSuccess ? "another PE has failed" : hipGetErrorString(error),
          fault == RSM_FLAT_NO_MEMORY
              ? "Ask for less, or free some memory"
              : "Check `ulimit -n`, and that the devices can reach each other");
  release(flat);
  flat->fault = fault;
  (void)hipGetLastError(); /* It has been reported, and must not fail the program's next check. */
  return RSM_FAILED;
}

/* Lays the runs out, and gives the bytes that this member must supply. */
static size_t lay_out_runs(struct rsm_flat *flat, int rank, size_t page_bytes,
                           const struct rsm_run *runs, size_t count) {
  *flat = (struct rsm_flat){.runs = rsm_allocate(count + 1, sizeof *flat->runs)};
  size_t own_bytes = 0;
  for (const struct rsm_run *run = runs; run < runs + count; ++run) {
    size_t bytes = run->pages * page_bytes;
    if (flat->run_count > 0 && flat->runs[flat->run_count - 1].owner == run->owner)
      flat->runs[flat->run_count - 1].bytes += bytes;
    else if (bytes > 0)
      flat->runs[flat->run_count++] = (struct rsm_flat_run){flat->bytes, bytes, run->owner, false};
    flat->bytes += bytes;
    own_bytes += run->owner == rank ? bytes : 0;
  }
  return own_bytes;
}

/* It takes `allocation` over. */
static hipError_t map_run(char *base, struct rsm_flat_run *run,
                          hipMemGenericAllocationHandle_t allocation) {
  hipError_t error = hipMemMap(base + run->offset, run->bytes, 0, allocation, 0);
  run->mapped = error == hipSuccess;
  (void)hipMemRelease(allocation); /* The mapping keeps the memory. */
  return error;
}

static hipError_t create_run(const struct rsm_world *world, char *base, struct rsm_flat_run *run,
                             int *file) {
  const hipMemAllocationProp properties = allocation_properties(world);
  hipMemGenericAllocationHandle_t allocation;
  hipError_t error = hipMemCreate(&allocation, run->bytes, &properties, 0);
  if (error != hipSuccess)
    return error;
  error = hipMemExportToShareableHandle(file, allocation, hipMemHandleTypePosixFileDescriptor, 0);
  if (error == hipSuccess)
    return map_run(base, run, allocation);
  (void)hipMemRelease(allocation);
  return error;
}

static hipError_t import_run(char *base, struct rsm_flat_run *run, int file) {
  hipMemGenericAllocationHandle_t allocation;
  hipError_t error = rsm_import_allocation(&allocation, file);
  return error == hipSuccess ? map_run(base, run, allocation) : error;
}

/* Advances each member's index in `next` to a run that it owns and that is yet to be mapped. Gives
 * false if no member has such a run. */
static bool find_next_runs(const struct rsm_flat *flat, size_t *next, int members) {
  bool found = false;
  for (int rank = 0; rank < members; ++rank) {
    while (next[rank] < flat->run_count &&
           (flat->runs[next[rank]].owner != rank || flat->runs[next[rank]].mapped))
      ++next[rank];
    found |= next[rank] < flat->run_count;
  }
  return found;
}

/* Collective. Each member makes one run and maps the others', so few files are open at a time. */
static hipError_t share_next_runs(struct rsm_flat *flat, const struct rsm_call *call,
                                  struct rsm_pe_range team, struct rsm_file_group circle,
                                  const size_t *next) {
  int own_file = -1;
  size_t own = next[team.rank];
  hipError_t error = own < flat->run_count
                         ? create_run(call->world, flat->base, &flat->runs[own], &own_file)
                         : hipSuccess;
  int *files = rsm_ipc_pass_in_group(call, circle, own_file);
  for (int rank = 0; rank < team.size; ++rank) {
    int file = files[rsm_world_pe(team, rank)];
    if (file < 0)
      continue;
    if (error == hipSuccess)
      error = import_run(flat->base, &flat->runs[next[rank]], file);
    close(file);
  }
  if (own_file >= 0)
    close(own_file);
  free(files);
  /* Mappings may keep files open, and so leave too few for the next pass. */
  return error != hipSuccess || rsm_check_free_files(team.size, call->name) == RSM_OK
             ? error
             : hipErrorOutOfMemory;
}

rsm_status rsm_flat_open(struct rsm_flat *flat, const struct rsm_call *call,
                         const struct rsm_team *team, size_t page_bytes, const struct rsm_run *runs,
                         size_t count) {
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  size_t own_bytes = lay_out_runs(flat, team->pes.rank, page_bytes, runs, count);
  void *base = NULL;
  hipError_t error = hipErrorOutOfMemory;
  if (rsm_could_hold(call->world, false, own_bytes) &&
      (flat->bytes == 0 ||
       hipMemAddressReserve(&base, flat->bytes, page_bytes, NULL, 0) == hipSuccess)) {
    flat->base = base;
    error = hipSuccess;
  }

  struct rsm_file_group circle = open_circle(call, team, &error);
  size_t *next = rsm_allocate((size_t)team->pes.size, sizeof *next);
  bool fine;
  while ((fine = agree(call, team, error) == RSM_FLAT_NO_FAULT) &&
         find_next_runs(flat, next, team->pes.size))
    error = share_next_runs(flat, call, team->pes, circle, next);
  if (fine && flat->bytes > 0)
    error = rsm_grant_access(call->world, flat->base, flat->bytes);
  free(next);
  close_circle(circle);
  rsm_status status = keep_or_release(flat, call, team, error);
  rsm_device_leave(call->world, scope);
  return status;
}

/* One file serves for the whole range, because Linux puts each page in the NUMA domain of the
 * process that first touches it. */
rsm_status rsm_flat_open_on_host(struct rsm_flat *flat, const struct rsm_call *call,
                                 const struct rsm_team *team, size_t bytes) {
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  *flat = (struct rsm_flat){.bytes = bytes};
  struct rsm_shared_memory *memory = &flat->on_host;
  bool makes_file = team->pes.rank == 0;
  hipError_t error = rsm_could_hold(call->world, true, bytes) ? hipSuccess : hipErrorOutOfMemory;
  size_t page_bytes = (size_t)getpagesize();
  memory->bytes = (bytes + page_bytes - 1) / page_bytes * page_bytes;
  if (makes_file && error == hipSuccess && bytes > 0)
    error = rsm_host_memory_create(memory, memory->bytes);
  struct rsm_file_group circle = open_circle(call, team, &error);
  if (agree(call, team, error) == RSM_FLAT_NO_FAULT && bytes > 0) {
    int *files = rsm_ipc_pass_in_group(call, circle, makes_file ? memory->file : -1);
    if (!makes_file) {
      memory->file = files[rsm_world_pe(team->pes, 0)];
      error = rsm_host_memory_attach(memory);
    }
    free(files);
  }
  close_circle(circle);
  flat->base = memory->base;
  rsm_status status = keep_or_release(flat, call, team, error);
  rsm_device_leave(call->world, scope);
  return status;
}

void rsm_flat_close(struct rsm_flat *flat, const struct rsm_call *call,
                    const struct rsm_team *team) {
  rsm_exchange(call, team, message, NULL);
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  release(flat);
  rsm_device_leave(call->world, scope);
}
