/* Registered memory, and the keys to it. */
#include <errno.h>
#include <inttypes.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "softnic.h"

struct region {
  struct object object;
  uint64_t address, bytes; /* as WQEs name it */
  unsigned rights;
  char *memory;
  size_t mapped_before; /* for a dma-buf, how far into our own mapping `memory` is */
  bool is_dmabuf;
};

static uint64_t pinned_bytes;

static uint32_t key_of(uint32_t handle) { return handle << 8 | 0xa5; }

/* The kernel pins only what the CPU can access. That rules out a GPU's own memory. */
static bool can_pin(uint64_t start, uint64_t bytes, bool writable) {
  FILE *maps = fopen("/proc/self/maps", "re");
  if (!maps)
    die("cannot read /proc/self/maps: %m");
  uint64_t checked = start, from, to;
  char access[5];
  while (checked - start < bytes &&
         fscanf(maps, "%" SCNx64 "-%" SCNx64 " %4s%*[^\n]", &from, &to, access) == 3)
    if (from <= checked && checked < to && access[0] == 'r' && (!writable || access[1] == 'w'))
      checked = to;
  fclose(maps);
  return checked - start >= bytes;
}

static int add_region(struct context *context, uint32_t domain_handle, struct region wanted,
                      uint32_t *handle) {
  struct object *domain = find_object(context, DOMAIN, domain_handle);
  if (!domain || !wanted.bytes || (wanted.address - (uintptr_t)wanted.memory) % getpagesize())
    return refuse(EINVAL, "a region needs a domain, a length, and its memory's offset in a page");
  if (wanted.rights & (IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_ATOMIC) &&
      !(wanted.rights & IBV_ACCESS_LOCAL_WRITE))
    return refuse(EINVAL, "a region that peers may change needs IBV_ACCESS_LOCAL_WRITE");
  if (wanted.rights & IBV_ACCESS_ON_DEMAND)
    return refuse(EOPNOTSUPP, "on-demand paging is not modelled");
  if (wanted.bytes > settings.pin_limit - pinned_bytes)
    return ENOMEM;
  struct region *region = new_object(context, REGION, sizeof *region, domain, NULL);
  if (!region)
    return ENOMEM;
  wanted.object = region->object;
  *region = wanted;
  *handle = region->object.handle;
  pinned_bytes += region->bytes;
  trace("%s registered %" PRIu64 " bytes of %s", context->name, region->bytes,
        region->is_dmabuf ? "a dma-buf" : "plain memory");
  return 0;
}

int reg_mr(const struct command *command) {
  const struct ib_uverbs_reg_mr *request = command->request;
  struct ib_uverbs_reg_mr_resp *reply = command->reply;
  if (settings.no_reg_mr ||
      !can_pin(request->start, request->length, request->access_flags & IBV_ACCESS_LOCAL_WRITE))
    return EFAULT;
  struct region wanted = {.address = request->hca_va,
                          .bytes = request->length,
                          .rights = request->access_flags,
                          .memory = (char *)request->start};
  int error = add_region(command->context, request->pd_handle, wanted, &reply->mr_handle);
  reply->lkey = reply->rkey = key_of(reply->mr_handle);
  return error;
}

static struct ib_uverbs_attr *attribute(struct ib_uverbs_ioctl_hdr *header, unsigned id) {
  for (unsigned i = 0; i < header->num_attrs; i++)
    if (header->attrs[i].attr_id == id)
      return &header->attrs[i];
  die("a dma-buf registration lacks attribute %u", id);
}
#define ATTRIBUTE(name) attribute(message, UVERBS_ATTR_REG_DMABUF_MR_##name)->data

/* Any file that can be mapped passes for a dma-buf. */
int reg_dmabuf_mr(struct context *context, void *message) {
  if (settings.no_dmabuf)
    return EOPNOTSUPP;
  int file = ATTRIBUTE(FD);
  uint64_t offset = ATTRIBUTE(OFFSET), bytes = ATTRIBUTE(LENGTH), before = offset % getpagesize();
  struct stat status;
  if (fstat(file, &status) != 0)
    return errno;
  if (offset > (uint64_t)status.st_size || bytes > status.st_size - offset)
    return refuse(EINVAL, "the region reaches past the end of its dma-buf");
  char *mapping =
      mmap(NULL, before + bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset - before);
  if (mapping == MAP_FAILED)
    return errno;
  struct region wanted = {.address = ATTRIBUTE(IOVA),
                          .bytes = bytes,
                          .rights = ATTRIBUTE(ACCESS_FLAGS),
                          .memory = mapping + before,
                          .mapped_before = before,
                          .is_dmabuf = true};
  uint32_t handle;
  int error = add_region(context, ATTRIBUTE(PD_HANDLE), wanted, &handle);
  if (error) {
    munmap(mapping, before + bytes);
    return error;
  }
  ATTRIBUTE(HANDLE) = handle;
  *(uint32_t *)ATTRIBUTE(RESP_LKEY) = *(uint32_t *)ATTRIBUTE(RESP_RKEY) = key_of(handle);
  return 0;
}

void release_region(struct region *region) {
  pinned_bytes -= region->bytes;
  if (region->is_dmabuf)
    munmap(region->memory - region->mapped_before, region->mapped_before + region->bytes);
}

bool is_relaxed(const struct object *qp, uint32_t key) {
  const struct region *region = find_object(qp->context, REGION, key >> 8);
  return region && region->rights & IBV_ACCESS_RELAXED_ORDERING;
}

char *reach(const struct object *qp, uint32_t key, uint64_t address, uint64_t bytes,
            unsigned rights) {
  const struct region *region = find_object(qp->context, REGION, key >> 8);
  const char *fault;
  if (!region || key != key_of(region->object.handle))
    fault = "names no region of this NIC";
  else if (region->object.uses[0] != qp->uses[0])
    fault = "belongs to another protection domain";
  else if (rights & ~region->rights)
    fault = "lacks the right";
  else if (bytes > region->bytes || address - region->address > region->bytes - bytes)
    fault = "does not cover them";
  else
    return region->memory + (address - region->address);
  refuse(0, "QP %#x: access %#x to %" PRIu64 " bytes at %#" PRIx64 ": key %#x %s", qp->handle,
         rights, bytes, address, key, fault);
  return NULL;
}
