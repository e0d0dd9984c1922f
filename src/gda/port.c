/* Finds and opens this PE's port, and connects its queues. */
#include <errno.h>
#include <rocshmem/rocshmem_config.h>
#include <stdlib.h>
#include <string.h>

#include "base/module.h"
#include "gda/choice.h"
#include "gda/gda.h"
#include "platform/nic_access.h"

enum { MOST_PORTS = 256 };

struct rsm_reason rsm_gda_blame(const struct rsm_gda *gda, const char *call_name) {
  if (!call_name)
    return (struct rsm_reason){""};
  return rsm_because("%s failed on %s: %m%s", call_name, gda->port.nic,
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
    return rsm_because("its module, which needs rdma-core, cannot be loaded (%s)",
                       rsm_module_error());
  struct rsm_nic_port *ports = rsm_allocate(MOST_PORTS, sizeof *ports);
  const struct rsm_gda_wishes wishes = {config->forced_nic.text, config->allowed_nics.text, gpu,
                                        (int)config->gid_index.value, turn};
  struct rsm_reason why_not = {""};
  const struct rsm_nic_port *chosen = rsm_gda_choose_port(
      ports, (*verbs)->list_ports(ports, MOST_PORTS), &wishes, why_not.text, sizeof why_not.text);
  if (chosen)
    *port = *chosen;
  free(ports);
  return why_not;
}

struct rsm_reason rsm_gda_open_port(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  struct rsm_reason reason = rsm_gda_find_port(&world->config, world->peers[world->pe].device,
                                               world->pe, &gda->verbs, &gda->port);
  if (!rsm_gda_is_fine(reason))
    return reason;
  const struct rsm_nic_gid *gid =
      rsm_gda_choose_gid(&gda->port, (int)world->config.gid_index.value);
  gda->gid_index = gid->index;
  memcpy(gda->port.address.gid, gid->bytes, sizeof gid->bytes);
  return rsm_gda_blame(gda, gda->verbs->open(&gda->nic, gda->port.nic));
}

struct rsm_reason rsm_gda_map_doorbell(struct rsm_gda *gda, char *doorbell,
                                       struct rsm_gda_doorbell *mapping) {
  const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
  char *page = doorbell - (uintptr_t)doorbell % page_bytes;
  for (uint32_t pe = 0; pe < gda->state.n_pes; ++pe)
    if (gda->peers[pe].doorbell.page == page) {
      mapping->for_kernels =
          gda->peers[pe].doorbell.for_kernels + (doorbell - gda->peers[pe].parts.doorbell);
      return (struct rsm_reason){""};
    }
  char *mapped = rsm_map_doorbells(page, page_bytes);
  gda->doorbell_refused = !mapped;
  if (!mapped)
    return rsm_because("the GPU's driver cannot map the doorbells of %s (%s)", gda->port.nic,
                       rsm_doorbell_advice);
  *mapping = (struct rsm_gda_doorbell){page, mapped + (doorbell - page)};
  return (struct rsm_reason){""};
}

void rsm_gda_unmap_doorbell(struct rsm_gda_doorbell mapping) {
  if (mapping.page)
    rsm_unmap_doorbells(mapping.page);
}

struct rsm_reason rsm_gda_connect_queue(const struct rsm_world *world, struct rsm_nic_queue *queue,
                                        const struct rsm_nic_address *to, uint32_t peer_number) {
  const struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_nic_route route = {&gda->port, to, gda->gid_index,
                                      (int)world->config.traffic_class.value};
  return rsm_gda_blame(gda, gda->verbs->connect_queue(queue, &route, peer_number));
}
