/* Allocates from a composite place, by turning its page plan into a flat mapping, and frees. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/place/place.h"
#include "comm/exit.h"
#include "heap/capacity.h"
#include "team/agreement.h"

struct allocation {
  struct rsm_flat flat;
  rocshmem_team_t team;
  int64_t first_base; /* the base on rank 0, which identifies the allocation to all members */
  struct allocation *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct allocation *allocations;

static void add_to_list(struct allocation *allocation) {
  pthread_mutex_lock(&lock);
  allocation->next = allocations;
  allocations = allocation;
  pthread_mutex_unlock(&lock);
}

/* Gives null if no allocation starts at `base`. */
static struct allocation *take_from_list(const void *base) {
  pthread_mutex_lock(&lock);
  struct allocation **link = &allocations;
  while (*link && (*link)->flat.base != base)
    link = &(*link)->next;
  struct allocation *allocation = *link;
  if (allocation)
    *link = allocation->next;
  pthread_mutex_unlock(&lock);
  return allocation;
}

/* Collective: rsm_agree with this layer's statuses. */
static int agree(const struct rsm_call *call, const struct rsm_team *team,
                 enum rsm_operation operation, int own_status, const char *arguments) {
  int status = rsm_agree(call, team, operation, own_status, arguments, ROCSHMEM_PLACE_INVALID);
  if (status != 0 && own_status == 0)
    rsm_log(RSM_ERROR, call->name, "%s.", rsm_reason());
  return status;
}

static int check_arguments(const rocshmem_place_t *place, const size_t *dims, void **pointer,
                           const char *call_name) {
  if (!dims || !pointer)
    return RSM_PLACE_REFUSE(call_name, "%s is null.", dims ? "ptr" : "dims");
  const size_t *true_dims = place->partition.true_dims;
  if (memcmp(dims, true_dims, sizeof place->partition.true_dims) != 0)
    return RSM_PLACE_REFUSE(call_name,
                            "dims is " RSM_DIMS_FORMAT ", but the place is for " RSM_DIMS_FORMAT
                            ". Make a place for each shape.",
                            RSM_DIMS_VALUES(dims), RSM_DIMS_VALUES(true_dims));
  return rsm_place_check_grid(place->team, &place->partition, call_name);
}

/* Fills `*runs`, which the caller frees, with `stats->runs` runs. */
static int plan_runs(const struct rsm_call *call, const rocshmem_place_partition_t *partition,
                     rocshmem_place_stats_t *stats, struct rsm_run **runs) {
  size_t pes = rsm_place_volume(partition->grid_dims);
  int *owners = rsm_could_hold(call->world, false, stats->total_bytes / pes)
                    ? calloc(stats->pages, sizeof *owners)
                    : NULL;
  if (!owners) {
    rsm_log(RSM_ERROR, call->name, "%zu bytes are more than the memory of %zu PEs can hold.",
            stats->total_bytes, pes);
    return ROCSHMEM_PLACE_NO_MEMORY;
  }
  int status = rsm_place_plan(partition, owners, stats->pages, stats, call->name);
  if (status == 0) {
    struct rsm_run *run = *runs = rsm_allocate(stats->runs, sizeof *run);
    for (size_t page = 0; page < stats->pages; ++page) {
      run += page > 0 && owners[page] != run->owner;
      *run = (struct rsm_run){run->pages + 1, owners[page]};
    }
  }
  free(owners);
  return status;
}

static int map_pages(struct rsm_flat *flat, const struct rsm_call *call,
                     const struct rsm_team *team, const rocshmem_place_partition_t *partition,
                     size_t element_bytes) {
  static const int status_of[] = {[RSM_FLAT_NO_MEMORY] = ROCSHMEM_PLACE_NO_MEMORY,
                                  [RSM_FLAT_UNSUPPORTED] = ROCSHMEM_PLACE_UNSUPPORTED,
                                  [RSM_FLAT_OTHER_FAULT] = ROCSHMEM_PLACE_FAILED};
  size_t page_bytes = rsm_flat_page_bytes(call, team);
  if (page_bytes == 0) {
    rsm_log(RSM_ERROR, call->name,
            "the team's PEs cannot share an address range. They must map each other, as those of "
            "ROCSHMEM_TEAM_SHARED do, on devices that have virtual-memory calls.");
    return ROCSHMEM_PLACE_UNSUPPORTED;
  }
  rocshmem_place_stats_t stats;
  struct rsm_run *runs = NULL;
  int status = rsm_place_measure(partition, element_bytes, page_bytes, &stats, call->name);
  if (status == 0)
    status = plan_runs(call, partition, &stats, &runs);
  if ((status = agree(call, team, RSM_OP_PLACE_ALLOCATE, status, "")) == 0 &&
      rsm_flat_open(flat, call, team, page_bytes, runs, stats.runs) != RSM_OK)
    status = status_of[flat->fault];
  free(runs);
  return status;
}

int rocshmem_place_allocate_nd(const rocshmem_place_t *place, const size_t dims[4], size_t elemsize,
                               void **ptr) {
  if (ptr)
    *ptr = NULL;
  if (!place)
    return RSM_PLACE_REFUSE(__func__, "place is null.");
  if (rsm_place_check_team(place->team, __func__) != 0)
    return ROCSHMEM_PLACE_INVALID;
  const struct rsm_call call = RSM_ENTER(true);
  const struct rsm_team *team = rsm_place_team(place->team);
  const struct rsm_text arguments =
      rsm_format(RSM_DIMS_FORMAT " elements of %zu bytes, and a place with the hash %zx",
                 RSM_DIMS_VALUES(place->partition.true_dims), elemsize, rocshmem_place_hash(place));
  int status = check_arguments(place, dims, ptr, __func__);
  if (agree(&call, team, RSM_OP_PLACE_ALLOCATE, status, arguments.text) != 0 || !ptr)
    return ROCSHMEM_PLACE_INVALID;

  struct rsm_flat flat;
  status = map_pages(&flat, &call, team, &place->partition, elemsize);
  if (status != 0)
    return status;
  /* The exchange gives the lowest value, and so rank 0's base. */
  const struct rsm_control_message message = {
      .operation = RSM_OP_PLACE_ALLOCATE,
      .own = team->pes.rank == 0 ? (int64_t)(uintptr_t)flat.base : INT64_MAX};
  struct allocation *allocation = rsm_allocate(1, sizeof *allocation);
  *allocation =
      (struct allocation){flat, place->team, rsm_exchange(&call, team, message, NULL), NULL};
  add_to_list(allocation);
  *ptr = flat.base;
  return 0;
}

static int unmap_pages(struct allocation *allocation, const char *call_name) {
  if (rsm_place_check_team(allocation->team, call_name) != 0)
    return ROCSHMEM_PLACE_INVALID;
  const struct rsm_call call = rsm_releasing(rsm_enter(rsm_new_call(NULL, call_name, true)));
  const struct rsm_team *team = rsm_place_team(allocation->team);
  const struct rsm_text arguments =
      rsm_format("the allocation that rank 0 has at 0x%" PRIx64, (uint64_t)allocation->first_base);
  if (agree(&call, team, RSM_OP_PLACE_DEALLOCATE, 0, arguments.text) != 0)
    return ROCSHMEM_PLACE_INVALID;
  /* Without this wait, a queued kernel could write to the next range that gets these addresses. If
   * a kernel has faulted, the program's own checks find that. */
  struct rsm_device_scope scope = rsm_device_enter(call.world);
  (void)hipDeviceSynchronize();
  rsm_device_leave(call.world, scope);
  rsm_flat_close(&allocation->flat, &call, team);
  return 0;
}

int rocshmem_place_deallocate(void *ptr) {
  if (!ptr || (rsm_default_world && rsm_has_left(rsm_default_world)))
    return 0;
  struct allocation *allocation = take_from_list(ptr);
  if (!allocation)
    return RSM_PLACE_REFUSE(
        __func__, "%p was freed already, or rocshmem_place_allocate_nd did not return it.", ptr);
  int status = unmap_pages(allocation, __func__);
  if (status == 0)
    free(allocation);
  else
    add_to_list(allocation);
  return status;
}
