/* The IPC transport on the host: the PEs of one node map each other's memory. Kernels then use
 * plain loads and stores (ipc.hpp). */
#pragma once

#include "world/device.h"

/* Opens the socket through which files pass, and records its name for the peers. */
rsm_status rsm_ipc_open(const struct rsm_call *call);
void rsm_ipc_close(struct rsm_world *world);

/* Exports `memory` for mapping, if this PE has mapped peers. Failure leaves a reason. */
rsm_status rsm_ipc_export(const struct rsm_world *world, struct rsm_shared_memory *memory);

/* Collective, at start-up and before a network is chosen. Maps the peers' heaps if they are in
 * device memory, and otherwise leaves `mapping` alone. A driver, a container or the link between
 * two GPUs may forbid the mapping. That node's PEs then reach each other through the network. */
rsm_status rsm_ipc_map_device_heaps(const struct rsm_call *call, struct rsm_mapping *mapping);

/* Warns if the link to a mapped peer's GPU does not carry atomics. */
void rsm_ipc_warn_of_unsafe_atomics(const struct rsm_call *call);

/* file_passing.c. Collective. Sends `file` to each mapped peer. Gives an array by PE, which the
 * caller frees, with each mapped peer's file and -1 elsewhere. */
int *rsm_ipc_pass_file(const struct rsm_call *call, int file);

/* A group of mapped PEs that pass files on sockets of their own, so that other groups can pass
 * theirs at the same time. */
struct rsm_file_group {
  int socket;
  struct rsm_socket_name *names; /* by PE, and empty for a PE outside the group */
};

/* Opens a socket for such a group. Gives the socket, or -1. */
int rsm_ipc_open_socket(struct rsm_socket_name *name);

/* As rsm_ipc_pass_file. A PE may give -1 for no file. */
int *rsm_ipc_pass_in_group(const struct rsm_call *call, struct rsm_file_group group, int file);

/* These are collective, and fill `bases` for the mapped PEs, the caller included. One that fails
 * leaves `mapping` alone. */

/* `all` describes each PE's exported memory. All of it is of one kind. */
rsm_status rsm_ipc_map_memory(const struct rsm_call *call, const struct rsm_shared_memory *all,
                              char **bases, struct rsm_mapping *mapping);

/* Maps each mapped peer's `file` of `bytes`, for the CPU alone. A failure ends the job. */
struct rsm_mapping rsm_ipc_map_files(const struct rsm_call *call, int file, size_t bytes,
                                     char **bases);

/* allocations.c. Maps each PE's exported virtual-memory allocation of `bytes`. */
rsm_status rsm_ipc_map_allocations(const struct rsm_call *call, hipMemGenericAllocationHandle_t own,
                                   int file, size_t bytes, char **bases,
                                   struct rsm_mapping *mapping);
