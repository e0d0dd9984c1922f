/* What lets a GPU and a NIC reach each other. Each call concerns the current device. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Maps a page of a NIC's registers for kernels. Gives their address for it, or null. */
void *rsm_map_doorbells(void *page, size_t bytes);
void rsm_unmap_doorbells(void *page);

/* What to try if that fails, as a clause in the imperative. */
extern const char rsm_doorbell_advice[];

/* Gives a dma-buf file with the range at `*offset`, or -1 if the memory or driver has none. */
int rsm_export_dmabuf(void *base, size_t bytes, uint64_t *offset);
