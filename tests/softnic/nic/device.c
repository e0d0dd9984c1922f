/* A NIC's identity, ports and doorbell pages. scripts/with-softnic describes the NICs in a sysfs
 * tree, which both libibverbs and this file read. */
#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include "softnic.h"

/* A page has four registers, of which a QP may get the first two. */
enum { SHARED_PAGES = 8, DEDICATED_PAGES = 512, FIRST_REGISTER = 0x800, USABLE_REGISTERS = 2 };
enum { LINE_BYTES = IBV_SYSFS_NAME_MAX };

static size_t page_bytes(void) { return sysconf(_SC_PAGESIZE); }
static size_t doorbell_bytes(void) { return (SHARED_PAGES + DEDICATED_PAGES) * page_bytes(); }

static bool PRINTF_LIKE(2) read_sysfs(char line[LINE_BYTES], const char *format, ...) {
  const char *root = getenv("SYSFS_PATH");
  char leaf[256], path[PATH_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(leaf, sizeof leaf, format, arguments);
  va_end(arguments);
  snprintf(path, sizeof path, "%s/class/%s", root ? root : "/nonexistent", leaf);
  FILE *file = fopen(path, "re");
  if (!file)
    return false;
  bool found = fscanf(file, "%63[^\n]", line) == 1;
  fclose(file);
  return found;
}

bool read_port(const struct context *context, unsigned number, struct port *port) {
  char state[LINE_BYTES], layer[LINE_BYTES];
  if (!read_sysfs(state, "infiniband/%s/ports/%u/state", context->name, number) ||
      !read_sysfs(layer, "infiniband/%s/ports/%u/link_layer", context->name, number))
    return false;
  port->active = atoi(state) == IBV_PORT_ACTIVE;
  port->ethernet = strcmp(layer, "Ethernet") == 0;
  /* Each process has LIDs of its own, so that a mixed-up address reaches no one. */
  port->lid = port->ethernet ? 0 : own_node() << 8 | (context->index * 8 + number);
  port->mtu = port->ethernet ? IBV_MTU_1024 : IBV_MTU_4096;
  return true;
}

bool read_gid(const struct context *context, unsigned port, unsigned slot, struct address *gid) {
  char text[LINE_BYTES], type[LINE_BYTES];
  struct in6_addr bytes;
  if (!read_sysfs(text, "infiniband/%s/ports/%u/gids/%u", context->name, port, slot) ||
      !read_sysfs(type, "infiniband/%s/ports/%u/gid_attrs/types/%u", context->name, port, slot) ||
      inet_pton(AF_INET6, text, &bytes) != 1 || IN6_IS_ADDR_UNSPECIFIED(&bytes))
    return false;
  *gid = (struct address){.roce_version = strcmp(type, "RoCE v2") == 0 ? 2 : 1};
  memcpy(gid->gid, &bytes, sizeof gid->gid);
  return true;
}

struct context *open_context(unsigned index) {
  struct context found = {.index = index};
  if (!read_sysfs(found.name, "infiniband_verbs/uverbs%u/ibdev", index) ||
      strncmp(found.name, "mlx5", 4) != 0)
    return NULL;
  for (struct port port; read_port(&found, found.ports + 1, &port);)
    found.ports++;

  found.doorbell_file = memfd_create("softnic doorbells", MFD_CLOEXEC);
  if (found.doorbell_file < 0 || ftruncate(found.doorbell_file, doorbell_bytes()) != 0)
    die("cannot make the doorbell pages: %m");
  found.doorbell_pages =
      mmap(NULL, doorbell_bytes(), PROT_READ | PROT_WRITE, MAP_SHARED, found.doorbell_file, 0);
  struct context *context = malloc(sizeof *context);
  if (found.doorbell_pages == MAP_FAILED || !context)
    die("out of memory");
  *context = found;
  return context;
}

void close_context(struct context *context) {
  destroy_objects(context);
  munmap(context->doorbell_pages, doorbell_bytes());
  close(context->doorbell_file);
  free(context);
}

off_t doorbell_page(off_t offset) {
  size_t code = offset / page_bytes();
  size_t kind = code >> 8 & 255, index = (code & 255) | code >> 16 << 8;
  if (kind == MLX5_IB_MMAP_REGULAR_PAGE && index < SHARED_PAGES)
    return index * page_bytes();
  if (kind == MLX5_IB_MMAP_ALLOC_WC && index < DEDICATED_PAGES)
    return (SHARED_PAGES + index) * page_bytes();
  return -1;
}

char *doorbell_register(const struct context *context, bool dedicated, unsigned index) {
  unsigned in_a_page = dedicated ? USABLE_REGISTERS : 4, page = index / in_a_page;
  if (page >= (dedicated ? DEDICATED_PAGES : SHARED_PAGES))
    return NULL;
  return context->doorbell_pages + (page + (dedicated ? SHARED_PAGES : 0)) * page_bytes() +
         FIRST_REGISTER + index % in_a_page * 2 * DOORBELL_HALF;
}

int get_context(const struct command *command) {
  struct ib_uverbs_get_context_resp *reply = command->reply;
  int events = eventfd(0, EFD_CLOEXEC);
  if (events < 0)
    return errno;
  reply->async_fd = events;
  reply->num_comp_vectors = 1;
  *(struct mlx5_ib_alloc_ucontext_resp *)(reply + 1) = (struct mlx5_ib_alloc_ucontext_resp){
      .qp_tab_size = 1 << 24,
      .bf_reg_size = 2 * DOORBELL_HALF,
      .tot_bfregs = SHARED_PAGES * USABLE_REGISTERS,
      .num_dyn_bfregs = DEDICATED_PAGES * USABLE_REGISTERS,
      .log_uar_size = __builtin_ctzl(page_bytes()),
      .num_uars_per_page = 1,
      .cache_line_size = 64,
      .max_sq_desc_sz = 1024,
      .max_rq_desc_sz = 512,
      .max_send_wqebb = MAX_RING_WQEBBS,
      .max_recv_wr = MAX_RING_WQEBBS,
      .num_ports = command->context->ports,
      .cqe_version = 1,
  };
  return 0;
}

int query_device(const struct command *command) {
  *(struct ib_uverbs_query_device_resp *)command->reply = (struct ib_uverbs_query_device_resp){
      .node_guid = htobe64(0x0002c90300000000 + command->context->index),
      .vendor_id = 0x02c9,
      .vendor_part_id = 0x101b,
      .max_mr_size = UINT64_MAX,
      .page_size_cap = ~(page_bytes() - 1),
      .max_qp = DEDICATED_PAGES * USABLE_REGISTERS,
      .max_cq = DEDICATED_PAGES * USABLE_REGISTERS,
      .max_mr = 4096,
      .max_pd = 1024,
      .max_qp_wr = MAX_RING_WQEBBS,
      .max_cqe = (1 << 22) - 1,
      .max_sge = 1,
      .max_sge_rd = 1,
      .max_qp_rd_atom = MAX_READS,
      .max_qp_init_rd_atom = MAX_READS,
      .atomic_cap = settings.no_atomics ? IBV_ATOMIC_NONE : IBV_ATOMIC_HCA,
      .max_pkeys = 1,
      .phys_port_cnt = command->context->ports,
  };
  return 0;
}

int query_port(const struct command *command) {
  const struct ib_uverbs_query_port *request = command->request;
  struct port port;
  if (!read_port(command->context, request->port_num, &port))
    return EINVAL;
  *(struct ib_uverbs_query_port_resp *)command->reply = (struct ib_uverbs_query_port_resp){
      .state = port.active ? IBV_PORT_ACTIVE : IBV_PORT_DOWN,
      .link_layer = port.ethernet ? IBV_LINK_LAYER_ETHERNET : IBV_LINK_LAYER_INFINIBAND,
      .flags = port.ethernet ? IBV_QPF_GRH_REQUIRED : 0,
      .lid = port.lid,
      .max_mtu = IBV_MTU_4096,
      .active_mtu = port.mtu,
      .max_msg_sz = settings.max_message,
      .gid_tbl_len = GID_SLOTS,
      .pkey_tbl_len = 1,
      .phys_state = port.active ? 5 : 2, /* link up, or polling */
      .active_width = 2,                 /* 4 lanes */
      .active_speed = 64,                /* of 50 Gb/s */
  };
  return 0;
}
