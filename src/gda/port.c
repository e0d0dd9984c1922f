/* Finds and opens this PE's port, and connects its queues. */
#include <dlfcn.h>
#include <errno.h>
#include <rocshmem/rocshmem_config.h>
#include <stdlib.h>
#include <string.h>

#include "core/module.h"
#include "gda/choice.h"
#include "gda/gda.h"

enum { MOST_PORTS = 256, MOST_GIDS = 256 };

struct rsm_reason rsm_gda_blame(const struct rsm_gda *gda, const char *call) {
  if (!call)
    return (struct rsm_reason){""};
  return rsm_because("%s failed on %s: %m%s", call, gda->port.nic,
                     errno == ENOMEM ? " (`ulimit -l` may be too low)" : "");
}

struct rsm_reason rsm_gda_find_port(const struct rsm_config *config, const char *gpu, int turn,
                                    const struct rsm_verbs_module **verbs,
                                    struct rsm_nic_port *port) {
#ifndef USE_GDA
  return rsm_because("this build was made without it (ROCSHMEM_WITH_VERBS)");
#endif
  *verbs = rsm_load_module(config, RSM_VERBS_MODULE_FILE, RSM_VERBS_MODULE_SYMBOL, false);
  if (!*verbs)
    return rsm_because("its module, which needs rdma-core, cannot be loaded (%s)", dlerror());
  struct rsm_nic_port *ports = rsm_allocate(MOST_PORTS, sizeof *ports);
  const struct rsm_gda_wishes wishes = {config->forced_nic.text, config->allowed_nics.text, gpu,
                                        turn};
  struct rsm_reason why_not = {""};
  const struct rsm_nic_port *chosen = rsm_gda_choose_port(
      ports, (*verbs)->list_ports(ports, MOST_PORTS), &wishes, why_not.text, sizeof why_not.text);
  if (chosen)
    *port = *chosen;
  free(ports);
  return why_not;
}

static struct rsm_reason find_address(struct rsm_gda *gda, int64_t wanted) {
  struct rsm_nic_port *port = &gda->port;
  struct rsm_nic_gid gids[MOST_GIDS];
  int count = gda->verbs->list_gids(gda->nic, port->number, gids, MOST_GIDS);
  const struct rsm_nic_gid *gid = rsm_gda_choose_gid(gids, count, port->address.infiniband,
                                                     wanted < MOST_GIDS ? (int)wanted : -1);
  if (!gid && wanted < MOST_GIDS)
    return rsm_because("%s:%d has no address at ROCSHMEM_GDA_GID_INDEX %d", port->nic, port->number,
                       (int)wanted);
  if (!gid)
    return rsm_because("%s:%d has no address (its GID table is empty)", port->nic, port->number);
  gda->gid_index = gid->index;
  memcpy(port->address.gid, gid->bytes, sizeof gid->bytes);
  return (struct rsm_reason){""};
}

struct rsm_reason rsm_gda_open_port(const struct rsm_job *job) {
  struct rsm_gda *gda = rsm_gda_of(job);
  struct rsm_reason reason =
      rsm_gda_find_port(&job->config, job->peers[job->pe].device, job->pe, &gda->verbs, &gda->port);
  if (rsm_gda_is_fine(reason))
    reason = rsm_gda_blame(gda, gda->verbs->open(&gda->nic, gda->port.nic));
  return rsm_gda_is_fine(reason) ? find_address(gda, job->config.gid_index.value) : reason;
}

struct rsm_reason rsm_gda_connect_queue(const struct rsm_job *job, struct rsm_nic_queue *queue,
                                        const struct rsm_nic_address *to, uint32_t peer_number) {
  const struct rsm_gda *gda = rsm_gda_of(job);
  const struct rsm_nic_route route = {&gda->port, to, gda->gid_index,
                                      (int)job->config.traffic_class.value};
  return rsm_gda_blame(gda, gda->verbs->connect_queue(queue, &route, peer_number));
}
