/* The kernels behind gather and scatter. */
#pragma once

#include <wholememory/global_reference.h>
#include <wholememory/tensor_description.h>

#include "rma/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { RSM_ROW_THREADS = 256 };

/* Moves `count` rows between a table and a dense tensor. Offsets and pitches are in bytes. */
struct rsm_row_task {
  bool scatters;
  struct rsm_device_call call; /* A table on a plain pointer has no world. */
  const char *indices;
  size_t index_bytes, count;
  size_t first_position; /* of `indices`, among all of the call's */

  wholememory_gref_t table;
  size_t table_offset, table_pitch;
  size_t table_rows; /* that an index of this type can name */
  size_t row_bytes;  /* in the table */
  char *dense;
  size_t dense_pitch;
  wholememory_dtype_t table_type, dense_type;
  unsigned table_element_bytes, dense_element_bytes;

  unsigned lane_bits; /* 2 to this power of threads share a row */
  char *staging; /* has a place for each row, which stands in for it if its owner is not mapped */
};

/* Makes sure that no later launch has to, which could block while another kernel spins. */
void rsm_load_row_kernels(void);

/* Copies or converts between the dense tensor, and the table or the staging memory. */
hipError_t rsm_launch_row_moves(struct rsm_row_task task, unsigned blocks, hipStream_t stream);

/* Transfers between the staging memory and the ranks that are not mapped, and completes that. */
hipError_t rsm_launch_row_transfers(struct rsm_row_task task, unsigned blocks, hipStream_t stream);

#ifdef __cplusplus
}
#endif
