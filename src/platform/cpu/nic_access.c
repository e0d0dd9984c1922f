/* Kernels run in the process itself, and all their memory is plain host memory. */
#include "platform/nic_access.h"

const char rsm_doorbell_advice[] = "check that the NIC's driver has mapped them";

void *rsm_map_doorbells(void *page, size_t bytes) {
  (void)bytes;
  return page;
}

void rsm_unmap_doorbells(void *page) { (void)page; }

int rsm_export_dmabuf(void *base, size_t bytes, uint64_t *offset) {
  (void)base;
  (void)bytes;
  *offset = 0;
  return -1;
}
