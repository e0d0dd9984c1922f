/* Exchanges the PEs' records at start-up, and checks the job that they describe. */
#include "world/peers.h"

#include <inttypes.h>
#include <rocshmem/detail/world/layouts_abi.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "world/network.h"

/* The settings that must be equal on all PEs, in the order of rsm_peer's `settings`. */
#define AT(field) offsetof(struct rsm_config, field)
static const size_t job_settings[RSM_JOB_SETTINGS] = {
    AT(heap_size),      AT(max_teams), AT(max_regions),   AT(team_scratch), AT(one_shot_limit),
    AT(ll_limit),       AT(check),     AT(stats),         AT(queue_pairs),  AT(disable_ipc),
    AT(heap_allocator), AT(backend),   AT(large_protocol)};
/* From this index on, a value is an index into the variable's named choices, which would mean
 * nothing in a message. */
enum { FIRST_WORD_SETTING = 10 };

struct rsm_text rsm_other_layouts(const char *what, uint64_t layouts) {
  return rsm_format("%.200s was built with other rocSHMEM headers (%016" PRIx64
                    ") than this library (%016" PRIx64
                    "). Rebuild it against this library's installation",
                    what, layouts, RSM_LAYOUTS);
}

static rsm_status check_setting(const struct rsm_world *world, int pe, int index,
                                const char *call_name) {
  const struct rsm_setting *own = RSM_SETTING_AT(&world->config, job_settings[index]);
  const int64_t theirs = world->peers[pe].settings[index];
  if (own->value == theirs)
    return RSM_OK;
  if (!own->variable)
    return RSM_REFUSE(call_name, "PE %d gave this id to another call. Make the same on every PE.",
                      pe);
  if (index >= FIRST_WORD_SETTING)
    return RSM_REFUSE(call_name, "%s is %s here, and another on PE %d. Give every PE the same.",
                      own->variable, own->text, pe);
  return RSM_REFUSE(call_name, "%s is %lld here, but %lld on PE %d. Give every PE the same.",
                    own->variable, (long long)own->value, (long long)theirs, pe);
}

/* Containers and namespaces of one machine are different nodes, but have the same GPUs. */
static bool on_same_machine(const struct rsm_peer *one, const struct rsm_peer *other) {
  return *one->node.boot ? strcmp(one->node.boot, other->node.boot) == 0
                         : rsm_same_node(&one->node, &other->node);
}

static bool on_same_device(const struct rsm_peer *one, const struct rsm_peer *other) {
  return on_same_machine(one, other) && strcmp(one->device, other->device) == 0;
}

/* Checks a PE's record, and then finds its leader and whether it shares this PE's device. All PEs
 * check the same records, so all fail or none does. */
static rsm_status accept_peer(struct rsm_world *world, int pe, const char *call_name) {
  const struct rsm_peer *self = &world->peers[world->pe];
  const struct rsm_peer *peer = &world->peers[pe];
  if (peer->layouts != RSM_LAYOUTS)
    return RSM_REFUSE(
        call_name, "%s.",
        rsm_other_layouts(rsm_format("the library of PE %d", pe).text, peer->layouts).text);
  if (peer->status != RSM_OK)
    return RSM_REFUSE(call_name, "PE %d could not start; its message says why.", pe);
  for (int index = 0; index < RSM_JOB_SETTINGS; ++index)
    RSM_TRY(check_setting(world, pe, index, call_name));
  int *leader = &world->leaders[pe];
  while (*leader < pe && (world->config.disable_ipc.value ||
                          !rsm_same_node(&peer->node, &world->peers[*leader].node)))
    ++*leader;
  world->device_sharers += on_same_device(self, peer);
  return RSM_OK;
}

rsm_status rsm_check_nodes(const struct rsm_world *world, const char *call_name) {
  int *sizes = rsm_allocate((size_t)world->n_pes, sizeof *sizes); /* by leader */
  int nodes = 0;
  int largest = 0;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    const int size = ++sizes[world->leaders[pe]];
    nodes += size == 1;
    largest = size > largest ? size : largest;
  }
  free(sizes);
  return nodes <= RSM_MAX_NODES && largest <= RSM_MAX_NODE_PES
             ? RSM_OK
             : RSM_REFUSE(call_name,
                          "the job has %d nodes, and up to %d PEs on one, but the limits are %d "
                          "and %d. Place the PEs otherwise; ROCSHMEM_DISABLE_MIXED_IPC makes each "
                          "a node.",
                          nodes, largest, RSM_MAX_NODES, RSM_MAX_NODE_PES);
}

static int lowest_pe_on_device(const struct rsm_world *world, int pe) {
  int first = 0;
  while (!on_same_device(&world->peers[first], &world->peers[pe]))
    ++first;
  return first;
}

void rsm_warn_of_idle_devices(const struct rsm_world *world, const char *call_name) {
  /* Only a process's first world is checked. A later one may hold just some of the program's
   * processes, while the rest use the other GPUs. */
  static atomic_bool checked;
  if (world->n_pes == 1 || atomic_exchange(&checked, true) ||
      lowest_pe_on_device(world, world->pe) != world->pe)
    return;
  const struct rsm_peer *self = &world->peers[world->pe];
  int sharers = 0;
  int used = 0;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    sharers += on_same_device(self, &world->peers[pe]);
    used += on_same_machine(self, &world->peers[pe]) && lowest_pe_on_device(world, pe) == pe;
  }
  if (sharers > 1 && used < self->visible_devices)
    rsm_log(RSM_WARNING, call_name,
            "%d PEs share device %d (%s), while the job uses only %d of this node's %d devices. "
            "Call hipSetDevice with each PE's rank on its node before this call.",
            sharers, world->device, self->device, used, self->visible_devices);
}

rsm_status rsm_exchange_peer_records(struct rsm_world *world, rsm_status status,
                                     const char *call_name) {
  const struct rsm_config *config = &world->config;
  struct rsm_peer *self = &world->peers[world->pe];
  self->layouts = RSM_LAYOUTS;
  self->status = status;
  self->is_recoverable = world->is_recoverable;
  self->node = rsm_this_node(config->node_name.text);
  for (int index = 0; index < RSM_JOB_SETTINGS; ++index)
    self->settings[index] = RSM_SETTING_AT(config, job_settings[index])->value;
  RSM_TRY(rsm_links_gather(&world->links, world->peers, sizeof *world->peers, config, call_name));
  for (int pe = 0; pe < world->n_pes && status == RSM_OK; ++pe)
    status = accept_peer(world, pe, call_name);
  return status;
}

rsm_status rsm_check_same_pes(const struct rsm_world *world,
                              const struct rsm_rendezvous *rendezvous,
                              const struct rsm_config *config, const char *call_name) {
  struct rsm_links links;
  RSM_TRY(rsm_links_open(&links, rendezvous, config, call_name));
  /* A process with no running job is in rsm_exchange_peer_records instead. The status makes it fail
   * there. */
  struct rsm_peer *all = rsm_allocate((size_t)links.n_pes, sizeof *all);
  all[links.pe] = (struct rsm_peer){.layouts = RSM_LAYOUTS, .status = RSM_FAILED};
  if (links.pe == world->pe && links.n_pes == world->n_pes)
    all[links.pe].running_world = world->links.secret;
  rsm_status status = rsm_links_gather(&links, all, sizeof *all, config, call_name);
  for (int pe = 0; pe < links.n_pes && status == RSM_OK; ++pe)
    if (!rsm_same_secret(&all[pe].running_world, &world->links.secret))
      status =
          RSM_REFUSE(call_name,
                     "a job is already running in this process, and this call asks for another: "
                     "its rank %d of %d is not that PE of the running job. Call "
                     "rocshmem_finalize first, or give the same PEs in the same order.",
                     pe, links.n_pes);
  free(all);
  rsm_links_close(&links);
  return status;
}

struct rsm_unique_id rsm_id_of_members(const struct rsm_world *world, const int *members,
                                       int count) {
  struct rsm_unique_id id = world->peers[members[0]].meeting_point;
  /* Half of the secret tells this job from the others at that meeting point. */
  memcpy(&id.group, world->links.secret.bytes, sizeof id.group);
  for (int rank = 0; rank < count; ++rank)
    id.group = rsm_hash(id.group, (uint64_t)members[rank]);
  return id;
}

rsm_status rsm_gather_at_start(const struct rsm_call *call, void *all, size_t bytes) {
  return rsm_links_gather(&call->world->links, all, bytes, &call->world->config, call->name);
}
