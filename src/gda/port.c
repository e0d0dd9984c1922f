/* Finds and opens this PE's port, and connects its queues. */
#include <rocshmem/rocshmem_config.h>
#include <stdlib.h>
#include <string.h>

#include "base/module.h"
#include "gda/choice.h"
#include "gda/gda.h"
#include "platform/nic_access.h"

enum { MOST_PORTS = 256 };

rsm_status rsm_gda_find_port(const struct rsm_config *config, const char *gpu, int turn,
                             const struct rsm_verbs_module **verbs, struct rsm_nic_port *port) {
#ifndef USE_GDA
  return RSM_UNABLE("this build was made without it (ROCSHMEM_WITH_VERBS)");
#endif
  if (rsm_load_module(config, RSM_VERBS_MODULE_FILE, RSM_VERBS_MODULE_SYMBOL, false,
                      (const void **)verbs) != RSM_OK)
    return RSM_UNABLE("its module, which needs rdma-core, cannot be loaded (%s)", rsm_reason());
  struct rsm_nic_port *ports = rsm_allocate(MOST_PORTS, sizeof *ports);
  const struct rsm_gda_wishes wishes = {config->forced_nic.text, config->allowed_nics.text, gpu,
                                        (int)config->gid_index.value, turn};
  const rsm_status status =
      rsm_gda_choose_port(ports, (*verbs)->list_ports(ports, MOST_PORTS), &wishes, port);
  free(ports);
  return status;
}

rsm_status rsm_gda_open_port(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  RSM_TRY(rsm_gda_find_port(&world->config, world->peers[world->pe].device, world->pe, &gda->verbs,
                            &gda->port));
  const struct rsm_nic_gid *gid =
      rsm_gda_choose_gid(&gda->port, (int)world->config.gid_index.value);
  gda->gid_index = gid->index;
  memcpy(gda->port.address.gid, gid->bytes, sizeof gid->bytes);
  return gda->verbs->open(&gda->nic, gda->port.nic);
}

rsm_status rsm_gda_map_doorbell(struct rsm_gda *gda, char *doorbell,
                                struct rsm_gda_doorbell *mapping) {
  const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
  char *page = doorbell - (uintptr_t)doorbell % page_bytes;
  for (uint32_t pe = 0; pe < gda->state.n_pes; ++pe)
    if (gda->peers[pe].doorbell.page == page) {
      mapping->for_kernels =
          gda->peers[pe].doorbell.for_kernels + (doorbell - gda->peers[pe].parts.doorbell);
      return RSM_OK;
    }
  char *mapped = rsm_map_doorbells(page, page_bytes);
  gda->doorbell_refused = !mapped;
  if (!mapped)
    return RSM_UNABLE("the GPU's driver cannot map the doorbells of %s (%s)", gda->port.nic,
                      rsm_doorbell_advice);
  *mapping = (struct rsm_gda_doorbell){page, mapped + (doorbell - page)};
  return RSM_OK;
}

void rsm_gda_unmap_doorbell(struct rsm_gda_doorbell mapping) {
  if (mapping.page)
    rsm_unmap_doorbells(mapping.page);
}

rsm_status rsm_gda_connect_queue(const struct rsm_world *world, struct rsm_nic_queue *queue,
                                 const struct rsm_nic_address *to, uint32_t peer_number) {
  const struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_nic_route route = {&gda->port, to, gda->gid_index,
                                      (int)world->config.traffic_class.value};
  return gda->verbs->connect_queue(queue, &route, peer_number);
}
