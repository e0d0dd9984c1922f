/* The IPC transport on the host: PEs of one host map each other's memory. */
#pragma once

#include "world/device.h"

/* Opens the socket through which files pass, and names it in this PE's introduction. */
rsm_status rsm_ipc_open(const struct rsm_call *call);
void rsm_ipc_close(struct rsm_world *world);

/* Makes `memory` fit for peers to map, if this PE has any that will. Failure leaves a reason. */
rsm_status rsm_ipc_export(const struct rsm_world *world, struct rsm_shared_memory *memory);

/* Maps a peer's `memory`, or clears its base and leaves a reason. */
rsm_status rsm_ipc_attach(const struct rsm_world *world, int pe, struct rsm_shared_memory *memory);

/* The mapping that releases `attached`, which has an entry for each PE. It takes the array over. */
struct rsm_mapping rsm_ipc_hold(struct rsm_shared_memory *attached);

/* heaps.c. Collective, at start-up and before a network is chosen. Maps the peers' memory if it is
 * the devices', and otherwise leaves `mapping` alone. PEs of a host on which that fails no longer
 * count as mapped. */
rsm_status rsm_ipc_map_device_heaps(const struct rsm_call *call, struct rsm_mapping *mapping);

void rsm_ipc_warn_of_unsafe_atomics(const struct rsm_call *call);

/* files.c. Collective. Gives each other mapped PE's file, and -1 for the rest. */
int *rsm_ipc_pass_file(const struct rsm_call *call, int file);

/* Some mapped PEs that pass files on sockets of their own, and so beside any others that do. */
struct rsm_file_circle {
  int socket;
  struct rsm_socket_name *names; /* by PE, and empty for one that is not in the circle */
};

/* Gives the socket, or -1. */
int rsm_ipc_open_socket(struct rsm_socket_name *name);

/* As rsm_ipc_pass_file. A PE may give -1 for no file. */
int *rsm_ipc_pass_in_circle(const struct rsm_call *call, struct rsm_file_circle circle, int file);

/* These are collective, and fill `bases` for the mapped PEs, the caller included. One that fails
 * leaves `mapping` alone. */

/* `all` describes each PE's memory, which is of one kind. */
rsm_status rsm_ipc_map_memory(const struct rsm_call *call, const struct rsm_shared_memory *all,
                              char **bases, struct rsm_mapping *mapping);

/* Each other PE's `file` of `bytes`, for the host alone. A failure ends the job. */
struct rsm_mapping rsm_ipc_map_files(const struct rsm_call *call, int file, size_t bytes,
                                     char **bases);

/* allocations.c. Each PE's exported allocation of `bytes`. */
rsm_status rsm_ipc_map_allocations(const struct rsm_call *call, hipMemGenericAllocationHandle_t own,
                                   int file, size_t bytes, char **bases,
                                   struct rsm_mapping *mapping);
