#include "gda/choice.h"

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

/* Only RoCE v2 crosses routers, and not from a link-local address. */
static int reach(const struct rsm_nic_gid *gid) {
  const struct in6_addr address = as_ipv6(gid->bytes);
  bool ipv4 = rsm_gda_is_ipv4(gid->bytes);
  bool link_local =
      ipv4 ? gid->bytes[12] == 169 && gid->bytes[13] == 254 : IN6_IS_ADDR_LINKLOCAL(&address);
  return 4 * gid->roce_v2 + 2 * !link_local + ipv4;
}

const struct rsm_nic_gid *rsm_gda_choose_gid(const struct rsm_nic_port *port, int wanted) {
  const struct rsm_nic_gid *best = NULL;
  for (const struct rsm_nic_gid *gid = port->gids; gid < port->gids + port->gid_count; ++gid)
    if (wanted < RSM_NIC_MOST_GIDS
            ? gid->index == wanted
            : !best || (!port->address.infiniband && reach(gid) > reach(best)))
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

static const char *why_passed_over(const struct rsm_nic_port *port,
                                   const struct rsm_gda_wishes *wishes) {
  bool excludes = *wishes->allowed == '^';
  if (*wishes->forced && !is_listed(port, wishes->forced))
    return "is not the one in ROCSHMEM_USE_IB_HCA";
  if (!*wishes->forced && *wishes->allowed &&
      is_listed(port, wishes->allowed + excludes) == excludes)
    return "is ruled out by ROCSHMEM_HCA_LIST";
  if (port->flaw || rsm_gda_choose_gid(port, wishes->gid_index))
    return port->flaw;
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

/* A device's real folder names the PCI bridges above it, so near devices share a long path. Between
 * equal paths, the GPU's own NUMA node is nearer. */
static int nearness(const struct rsm_nic_port *port, const char *gpu) {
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
  for (char *letter = strrchr(link, '/'); *letter; ++letter)
    *letter = (char)tolower((unsigned char)*letter);
  if (!realpath(link, gpu_path))
    return 0;
  int shared = 0;
  for (size_t i = 0; nic_path[i] && nic_path[i] == gpu_path[i]; ++i)
    shared += nic_path[i] == '/';
  return 2 * shared + (numa_node(nic_path) == numa_node(gpu_path));
}

/* Negative for a port that cannot be used. Its kind counts before its nearness, so that PEs with
 * different GPUs end up on the same network. */
static int merit(const struct rsm_nic_port *port, const struct rsm_gda_wishes *wishes) {
  if (why_passed_over(port, wishes))
    return -1;
  int kind =
      port->address.infiniband ? 2 : reach(rsm_gda_choose_gid(port, wishes->gid_index)) >= ROUTABLE;
  return kind * PATH_MAX + nearness(port, wishes->gpu);
}

rsm_status rsm_gda_choose_port(const struct rsm_nic_port *ports, int count,
                               const struct rsm_gda_wishes *wishes, struct rsm_nic_port *chosen) {
  int best = 0;
  int equals = 0;
  for (int i = 0; i < count; ++i) {
    int own = merit(&ports[i], wishes);
    equals = own > best ? 1 : equals + (own == best);
    best = own > best ? own : best;
  }
  for (int i = 0, seen = 0; i < count && equals > 0; ++i)
    if (merit(&ports[i], wishes) == best && seen++ == wishes->turn % equals) {
      *chosen = ports[i];
      return RSM_OK;
    }
  struct rsm_text flaws = {""};
  for (int i = 0; i < count; ++i)
    rsm_append(&flaws, "%s%s:%d %s", i > 0 ? ", " : "", ports[i].nic, ports[i].number,
               why_passed_over(&ports[i], wishes));
  return RSM_UNABLE("no suitable NIC was found: %s",
                    count == 0 ? "this host has no RDMA device" : flaws.text);
}
