/* Ranks ports by their kind of network, and then by how close they are to the GPU. */
#include "gda/port_choice.h"

#include <ctype.h>
#include <limits.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct in6_addr as_ipv6(const uint8_t gid[16]) {
  struct in6_addr address;
  memcpy(&address, gid, sizeof address);
  return address;
}

bool rsm_gda_is_ipv4(const uint8_t gid[16]) {
  const struct in6_addr address = as_ipv6(gid);
  return IN6_IS_ADDR_V4MAPPED(&address);
}

enum { ROUTABLE = 6 };

/* Ranks a RoCE GID. Only RoCE v2 crosses routers, and not from a link-local address. A GID that can
 * cross them ranks ROUTABLE or higher. */
static int routability(const struct rsm_nic_gid *gid) {
  const struct in6_addr address = as_ipv6(gid->bytes);
  bool ipv4 = rsm_gda_is_ipv4(gid->bytes);
  bool link_local =
      ipv4 ? gid->bytes[12] == 169 && gid->bytes[13] == 254 : IN6_IS_ADDR_LINKLOCAL(&address);
  return 4 * gid->roce_v2 + 2 * !link_local + ipv4;
}

const struct rsm_nic_gid *rsm_gda_choose_gid(const struct rsm_nic_port *port, int wanted) {
  const struct rsm_nic_gid *best = NULL;
  for (const struct rsm_nic_gid *gid = port->gids; gid < port->gids + port->gid_count; ++gid)
    if (wanted < RSM_NIC_MAX_GIDS
            ? gid->index == wanted
            : !best || (!port->address.infiniband && routability(gid) > routability(best)))
      best = gid;
  return best;
}

static bool is_word(const char *word, size_t length, const char *name) {
  return strlen(name) == length && strncmp(word, name, length) == 0;
}

/* `list` is like "mlx5_0,mlx5_2:1". */
static bool is_listed(const struct rsm_nic_port *port, const char *list) {
  static const char separators[] = ", ";
  char with_number[sizeof port->nic + 16];
  snprintf(with_number, sizeof with_number, "%s:%d", port->nic, port->number);
  for (size_t length; *(list += strspn(list, separators)); list += length) {
    length = strcspn(list, separators);
    if (is_word(list, length, port->nic) || is_word(list, length, with_number))
      return true;
  }
  return false;
}

static const char *why_unusable(const struct rsm_nic_port *port,
                                const struct rsm_gda_port_criteria *criteria) {
  bool excludes = *criteria->allowed == '^';
  if (*criteria->forced && !is_listed(port, criteria->forced))
    return "is not the one in ROCSHMEM_USE_IB_HCA";
  if (!*criteria->forced && *criteria->allowed &&
      is_listed(port, criteria->allowed + excludes) == excludes)
    return "is ruled out by ROCSHMEM_HCA_LIST";
  if (port->defect || rsm_gda_choose_gid(port, criteria->gid_index))
    return port->defect;
  return port->gid_count > 0 ? "has no address at ROCSHMEM_GDA_GID_INDEX" : "has no address";
}

static int numa_node(const char *device) {
  char path[PATH_MAX + 16];
  snprintf(path, sizeof path, "%s/numa_node", device);
  char text[16];
  FILE *file = fopen(path, "re");
  bool known = file && fgets(text, sizeof text, file);
  if (file)
    fclose(file);
  return known ? (int)strtol(text, NULL, 10) : -1;
}

/* Higher is closer. A device's real path in sysfs lists the PCI bridges above it, so close devices
 * share a long prefix. Between equal prefixes, a NIC on the GPU's NUMA node wins. */
static int pci_affinity(const struct rsm_nic_port *port, const char *gpu) {
  const char *below_sysfs = strstr(port->folder, "/class/infiniband/");
  if (!below_sysfs)
    return 0;
  char link[PATH_MAX];
  char nic_path[PATH_MAX];
  char gpu_path[PATH_MAX];
  snprintf(link, sizeof link, "%s/device", port->folder);
  if (!realpath(link, nic_path))
    return 0;
  snprintf(link, sizeof link, "%.*s/bus/pci/devices/%s", (int)(below_sysfs - port->folder),
           port->folder, gpu);
  for (char *character = strrchr(link, '/'); *character; ++character)
    *character = (char)tolower((unsigned char)*character);
  if (!realpath(link, gpu_path))
    return 0;
  int shared = 0;
  for (size_t i = 0; nic_path[i] && nic_path[i] == gpu_path[i]; ++i)
    shared += nic_path[i] == '/';
  return 2 * shared + (numa_node(nic_path) == numa_node(gpu_path));
}

/* Negative for a port that cannot be used. The kind of network counts before closeness, so that PEs
 * with different GPUs end up on the same network. */
static int score(const struct rsm_nic_port *port, const struct rsm_gda_port_criteria *criteria,
                 int pe) {
  if (why_unusable(port, criteria))
    return -1;
  int kind = port->address.infiniband
                 ? 2
                 : routability(rsm_gda_choose_gid(port, criteria->gid_index)) >= ROUTABLE;
  return kind * PATH_MAX + pci_affinity(port, criteria->gpus[pe]);
}

/* Lists the best ports for one of the node's PEs, and gives their number. */
static int list_best(const struct rsm_nic_port *ports, int count,
                     const struct rsm_gda_port_criteria *criteria, int pe, int *indices) {
  int best = 0;
  int equals = 0;
  for (int i = 0; i < count; ++i) {
    const int own = score(&ports[i], criteria, pe);
    if (own < best)
      continue;
    equals = own > best ? 0 : equals;
    best = own;
    indices[equals++] = i;
  }
  return equals;
}

static void explain_defects(const struct rsm_nic_port *ports, int count,
                            const struct rsm_gda_port_criteria *criteria) {
  struct rsm_text defects = {""};
  for (int i = 0; i < count; ++i)
    rsm_append(&defects, "%s%s:%d %s", i > 0 ? ", " : "", ports[i].nic, ports[i].number,
               why_unusable(&ports[i], criteria));
  rsm_set_reason("no suitable NIC was found: %s",
                 count == 0 ? "this node has no RDMA device" : defects.text);
}

int rsm_gda_choose_ports(const struct rsm_nic_port *ports, int count,
                         const struct rsm_gda_port_criteria *criteria, int most,
                         const struct rsm_nic_port *chosen[RSM_GDA_RAILS]) {
  int best[RSM_NIC_MAX_PORTS];
  const int equals = list_best(ports, count, criteria, criteria->own, best);
  if (equals == 0) {
    explain_defects(ports, count, criteria);
    return 0;
  }
  int sharers = 1;
  int place = 0;
  for (int pe = 0; pe < criteria->pes; ++pe) {
    int theirs[RSM_NIC_MAX_PORTS];
    if (pe != criteria->own && (strcmp(criteria->gpus[pe], criteria->gpus[criteria->own]) == 0 ||
                                (list_best(ports, count, criteria, pe, theirs) == equals &&
                                 memcmp(theirs, best, (size_t)equals * sizeof *best) == 0))) {
      ++sharers;
      place += pe < criteria->own;
    }
  }
  int taken = 1;
  while (2 * taken <= most && 2 * taken * sharers <= equals)
    taken *= 2;
  for (int i = 0; i < taken; ++i)
    chosen[i] = &ports[best[(place * taken + i) % equals]];
  return taken;
}
