#include "coll/host.h"

#include <rocshmem/detail/coll/check_abi.h>
#include <stdlib.h>
#include <string.h>

#include "coll/host_fold.h"
#include "core/inspection.h"
#include "rma/host.h"
#include "rma/route.h"

static bool reduces(int kind) { return kind == RSM_REDUCE || kind == RSM_REDUCE_SCATTER; }

/* A call's buffers, once they are known to be good. */
struct buffers {
  size_t block_bytes, source_bytes;
  struct rsm_symmetric dest;
  struct rsm_problem problem;
};

static struct buffers check(const struct rsm_caller *caller, const struct rsm_team *team,
                            const struct rsm_collective_task *task, size_t element_bytes) {
  struct rsm_job *job = caller->job;
  struct buffers found = {.problem = rsm_check_team(task->team, team->shape, task->root)};
  if (task->count < 0)
    found.problem = rsm_describe(RSM_BAD_COUNT, task->count, 0, 0);
  if (found.problem.kind != RSM_NO_PROBLEM || task->count == 0)
    return found;

  int blocks = rsm_blocks_of(rsm_operation_of(task->kind));
  found.block_bytes = rsm_bounded_bytes((size_t)task->count, element_bytes);
  found.source_bytes =
      found.block_bytes * (blocks & RSM_SOURCE_BLOCKS ? (size_t)team->shape.size : 1);
  size_t dest_bytes = found.block_bytes * (blocks & RSM_DEST_BLOCKS ? (size_t)team->shape.size : 1);
  found.dest = rsm_find_symmetric(job, task->dest, dest_bytes);
  if (!found.dest.peers)
    found.problem =
        rsm_describe(RSM_NOT_SYMMETRIC, (int64_t)(uintptr_t)task->dest, (int64_t)dest_bytes, 0);
  else if (!rsm_is_known(job, task->source, found.source_bytes))
    found.problem = rsm_describe(RSM_NOT_REGISTERED, (int64_t)(uintptr_t)task->source,
                                 (int64_t)found.source_bytes, 0);
  else
    found.problem =
        rsm_check_overlap(task->dest, task->source, found.block_bytes, team->shape, blocks);
  if (found.problem.kind == RSM_NO_PROBLEM && reduces(task->kind))
    found.problem =
        rsm_check_alignment(task->dest, task->source, RSM_REDUCTION_TYPE(task->reduction));
  if (found.problem.kind == RSM_NO_PROBLEM) {
    rsm_check_allocation(caller, task->dest, dest_bytes);
    if (task->kind != RSM_BROADCAST || task->root == team->shape.rank)
      rsm_check_allocation(caller, task->source, found.source_bytes);
  }
  return found;
}

/* The same on every PE for a symmetric address, and on the heap its offset; -1 for any other. */
static int64_t number_of(struct rsm_symmetric address) {
  return address.peers ? (int64_t)((address.region - RSM_HEAP_REGION) << 48 | address.offset) : -1;
}

/* Enters the call. If any member's arguments are bad, all refuse. */
static int enter(const struct rsm_caller *caller, const struct rsm_team *team,
                 struct rsm_letter letter, struct rsm_problem problem) {
  int status = rsm_reject(caller, problem);
  return team->shape.size == 0 ? status : rsm_refuse_together(caller, team, letter, status);
}

/* The root reaches its own host and the other hosts' leaders, and they the rest. */
static void spread(const struct rsm_caller *caller, const struct rsm_team *team,
                   struct rsm_letter letter, struct rsm_collective_task task,
                   struct buffers found) {
  const struct rsm_placement *places = team->places;
  int own = team->shape.rank;
  for (int hop = 0; hop < (team->hosts > 1 ? 2 : 1); ++hop) {
    for (int rank = 0; rank < team->shape.size; ++rank) {
      int leader = rsm_host_member(places, places[rank].host, 0);
      bool direct = rank == leader || places[rank].host == places[task.root].host;
      const void *source = hop == 0 ? task.source : task.dest;
      int pe = rsm_world_pe(team->shape, rank);
      if (direct == (hop == 0) && own == (direct ? task.root : leader) &&
          (rank != own || source != task.dest))
        rsm_route_put(caller, rsm_locate(found.dest, pe), pe, source,
                      rsm_one_row(found.block_bytes));
    }
    rsm_exchange(caller, team, letter, NULL);
  }
}

int rsm_host_broadcast(const struct rsm_caller *caller, const struct rsm_team *team,
                       struct rsm_collective_task task, size_t element_bytes) {
  int64_t started = rsm_start_timing(caller->job);
  struct buffers found = check(caller, team, &task, element_bytes);
  const struct rsm_letter letter = {
      RSM_CALL_BROADCAST,
      {task.count, (int64_t)element_bytes, task.root, number_of(found.dest)},
      0};
  int status = enter(caller, team, letter, found.problem);
  if (status != 0)
    return status;
  if (task.count > 0)
    spread(caller, team, letter, task, found);
  rsm_count_call(caller, RSM_OP_BROADCAST, 0, found.source_bytes, started);
  return 0;
}

/* A parcel holds its member's operands, and then on a leader each host's running results. */
enum { HALF_PARCEL = RSM_PARCEL_BYTES / 2 };

static void fold_own_host(const struct rsm_caller *caller, const struct rsm_team *team,
                          int reduction, size_t count) {
  const struct rsm_job *job = caller->job;
  int own = team->places[team->shape.rank].host;
  size_t bytes = count * rsm_fold_bytes(RSM_REDUCTION_TYPE(reduction));
  size_t place = HALF_PARCEL + (size_t)own * bytes;
  char *results = rsm_member_parcel(job, team, team->shape.rank) + place;
  for (int index = 0; index < rsm_host_size(team->places, own); ++index)
    rsm_fold(reduction, results,
             rsm_member_parcel(job, team, rsm_host_member(team->places, own, index)), count,
             index == 0);
  for (int host = 0; host < team->hosts; ++host) {
    int leader = rsm_host_member(team->places, host, 0);
    if (host != own)
      rsm_route_put(caller, rsm_member_parcel(job, team, leader) + place,
                    rsm_world_pe(team->shape, leader), results, rsm_one_row(bytes));
  }
}

/* Replaces `count` elements with their reduction, in the same order as a kernel's. */
static void reduce_chunk(const struct rsm_caller *caller, const struct rsm_team *team,
                         struct rsm_letter letter, int reduction, char *elements, size_t count) {
  int type = RSM_REDUCTION_TYPE(reduction);
  int leader = rsm_host_member(team->places, team->places[team->shape.rank].host, 0);
  char *own = rsm_member_parcel(caller->job, team, team->shape.rank);
  memcpy(own, elements, count * rsm_type_bytes(type));
  rsm_exchange(caller, team, letter, NULL);
  if (team->shape.rank == leader)
    fold_own_host(caller, team, reduction, count);
  rsm_exchange(caller, team, letter, NULL);
  const char *arrivals = rsm_member_parcel(caller->job, team, leader) + HALF_PARCEL;
  for (int host = 0; host < team->hosts; ++host)
    rsm_fold(rsm_fold_of_results(reduction), own,
             arrivals + (size_t)host * count * rsm_fold_bytes(type), count, host == 0);
  rsm_fold_finish(reduction, own, count);
  memcpy(elements, own, count * rsm_type_bytes(type));
}

static void reduce_chunks(const struct rsm_caller *caller, const struct rsm_team *team,
                          struct rsm_letter letter, struct rsm_collective_task task,
                          struct buffers found) {
  int type = RSM_REDUCTION_TYPE(task.reduction);
  size_t size = rsm_type_bytes(type);
  bool scatters = task.kind == RSM_REDUCE_SCATTER;
  char *elements = rsm_allocate(found.source_bytes, 1);
  rsm_copy(caller, elements, task.source, found.source_bytes);
  size_t count = found.source_bytes / size;
  size_t most = HALF_PARCEL / rsm_fold_bytes(type) / (size_t)team->hosts;
  for (size_t first = 0; first < count; first += most)
    reduce_chunk(caller, team, letter, task.reduction, elements + first * size,
                 count - first < most ? count - first : most);
  /* Once it has left, a leader may give its parcel to a new team. */
  rsm_exchange(caller, team, letter, NULL);
  rsm_copy(caller, task.dest,
           elements + (scatters ? (size_t)team->shape.rank * found.block_bytes : 0),
           found.block_bytes);
  free(elements);
}

int rsm_host_reduce(const struct rsm_caller *caller, const struct rsm_team *team,
                    struct rsm_collective_task task) {
  const struct rsm_letter letter = {
      RSM_CALL_REDUCE, {task.count, rsm_operation_of(task.kind), task.reduction}, 0};
  int64_t started = rsm_start_timing(caller->job);
  struct buffers found =
      check(caller, team, &task, rsm_type_bytes(RSM_REDUCTION_TYPE(task.reduction)));
  int status = enter(caller, team, letter, found.problem);
  if (status != 0)
    return status;
  if (task.count > 0)
    reduce_chunks(caller, team, letter, task, found);
  rsm_count_call(caller, rsm_operation_of(task.kind), 0, found.source_bytes, started);
  return 0;
}

hipError_t rsm_load_collectives(const struct rsm_job *job, unsigned *most_blocks) {
  *most_blocks = UINT_MAX;
  hipError_t error = hipSuccess;
  for (int kind = 0; kind <= RSM_REDUCE; ++kind)
    for (int code = 0; code < (kind == RSM_REDUCE ? RSM_REDUCTION_CODES : 1) && error == hipSuccess;
         ++code)
      if (rsm_collective_kernel(kind, code))
        error = rsm_load_kernel(job, rsm_collective_kernel(kind, code),
                                rsm_collective_threads(kind), most_blocks);
  return error;
}

struct grid {
  unsigned blocks, patient;
};

static struct grid choose_grid(const struct rsm_collective_task *task, int members,
                               size_t block_bytes, unsigned most_blocks) {
  const int kind = task->kind;
  /* Plain moves measure faster with a quarter of the resident blocks than with a third. */
  unsigned patient = most_blocks - (reduces(kind) ? 0 : (most_blocks + 2) / 4);
  /* Only the device knows an alltoallv's lengths, so its caller sets its grid. */
  if (kind == RSM_ALLTOALLV)
    return (struct grid){patient, patient};
  if (block_bytes <=
      rsm_most_mailed(rsm_mail_bytes(members), rsm_operation_of(kind), RSM_BY_WORKGROUP))
    return (struct grid){1, 1};
  patient = rsm_blocks_for(
      kind == RSM_BROADCAST || kind == RSM_REDUCE ? block_bytes : block_bytes * (size_t)members,
      patient);

  /* Reductions gain from more blocks, and plain moves lose; see gives_way(). In place, a
   * reduce-scatter would make them wait a second time. */
  size_t dealt_bytes = kind == RSM_REDUCE ? block_bytes / (size_t)members
                       : kind == RSM_REDUCE_SCATTER && task->dest != task->source ? block_bytes
                                                                                  : 0;
  /* Every member must have many pieces. The margin covers the last slice, which may be 512 bytes
   * short for each member. */
  enum { MARGIN = 4, MOST_MEMBERS = 256 };
  size_t busy = members > MOST_MEMBERS ? 0
                                       : dealt_bytes / RSM_PIECE_LANE_BYTES /
                                             rsm_collective_threads(kind) / RSM_FEW_PIECES / MARGIN;
  unsigned blocks = busy < (size_t)2 * most_blocks ? (unsigned)busy : 2 * most_blocks;
  return (struct grid){blocks > patient ? blocks : patient, patient};
}

int rsm_collective_on_stream(const struct rsm_caller *caller, const struct rsm_team *team,
                             struct rsm_collective_task task, unsigned most_blocks,
                             hipStream_t stream) {
  struct buffers found =
      check(caller, team, &task,
            reduces(task.kind) ? rsm_type_bytes(RSM_REDUCTION_TYPE(task.reduction)) : 1);
  int status = rsm_reject(caller, found.problem);
  bool inspected = rsm_is_inspected(caller->job);
  bool has_count = task.kind != RSM_BARRIER && task.kind != RSM_ALLTOALLV;
  if (status != 0 || (has_count && task.count == 0 && !inspected))
    return status;
  if (!rsm_collective_kernel(task.kind, task.reduction))
    return RSM_REFUSE(caller->name,
                      "this GPU has no long double. Use the host call, without _on_stream.");

  task.call = (struct rsm_kernel_call){caller->job->on_device, caller->name, inspected};
  bool across = team->hosts > 1 && has_count && task.count > 0;
  struct grid grid = across ? (struct grid){1, 1}
                            : choose_grid(&task, team->shape.size, found.block_bytes, most_blocks);
  task.patient_blocks = grid.patient;
  struct rsm_device_scope scope = rsm_device_enter(caller->job);
  hipError_t error =
      rsm_launch_collective(across ? RSM_ACROSS_HOSTS : task.kind, task, grid.blocks, stream);
  rsm_device_leave(caller->job, scope);
  if (error != hipSuccess && caller->returns)
    return RSM_REFUSE(caller->name, "the launch failed: %s. Check the stream.",
                      hipGetErrorString(error));
  rsm_device_check(caller, error, "the launch");
  return 0;
}
