/* Launches the kernels of gather and scatter. gather_scatter.c shows how they work together. */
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
  size_t first_position; /* of this batch's first index, among all indices of the call */

  wholememory_gref_t table;
  size_t table_offset, table_pitch;
  size_t table_rows; /* cut to 2^31 for indices of 32 bits, so no negative index is below it */
  size_t row_bytes;  /* in the table */
  char *dense;
  size_t dense_pitch;
  wholememory_dtype_t table_type, dense_type;
  unsigned table_element_bytes, dense_element_bytes;

  unsigned lane_bits; /* 2^lane_bits lanes share a row */
  char *staging;      /* has a slot for each row, used if the row's owner is unmapped */
};

/* Loads the kernels now. Loading one at its first launch could block while another kernel spins. */
void rsm_load_row_kernels(void);

/* Copies or converts rows between the dense tensor and the table or the staging area. */
hipError_t rsm_launch_row_moves(struct rsm_row_task task, unsigned workgroups, hipStream_t stream);

/* Transfers rows between the staging area and the unmapped ranks, and completes the transfers. */
hipError_t rsm_launch_row_transfers(struct rsm_row_task task, unsigned workgroups,
                                    hipStream_t stream);

#ifdef __cplusplus
}
#endif
