/* The one table of ROCSHMEM_* variables, for the parser, rocshmem_info and docs/variables.md. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

enum rsm_variable_kind { RSM_BYTES, RSM_SECONDS, RSM_COUNT, RSM_CHOICE, RSM_TEXT };

#define RSM_SWITCH "0=false=no=off=n|1=true=yes=on=y"
#define RSM_DAY_MS 86400000

/* X(field, name, kind, default, least, most, choices, help). Defaults are text, and are parsed as a
 * user's would be. */
/* clang-format off */
#define RSM_VARIABLES(X) \
  X(heap_size, HEAP_SIZE, RSM_BYTES, "1G", 4096, (int64_t)1 << 46, NULL, \
    "Bytes of symmetric heap on each PE.") \
  X(heap_allocator, HEAP_ALLOCATOR_TYPE, RSM_CHOICE, "uncached", 0, 0, "uncached=vmm_posix=vmm_fabric|finegrained=coarsegrained|host", \
    "The heap's memory. The first two differ only on AMD, where uncached falls back to finegrained. Coarsegrained means finegrained, since flags need coherent memory. Host is pinned host memory.") \
  X(max_teams, MAX_NUM_TEAMS, RSM_COUNT, "256", 0, 4096, NULL, \
    "Teams that a PE can hold besides the world and the shared team. Each reserves about 128 KiB beside the heap.") \
  X(max_contexts, MAX_NUM_CONTEXTS, RSM_COUNT, "32", 1, 1 << 20, NULL, \
    "Length of rocshmem_ctx_array. Creating a context never fails for want of one.") \
  X(max_host_contexts, MAX_NUM_HOST_CONTEXTS, RSM_COUNT, "1", 1, 1 << 20, NULL, \
    "No effect: host contexts never run out.") \
  X(max_regions, MAX_SYMM_REGIONS, RSM_COUNT, "64", 0, 4096, NULL, \
    "Symmetric registrations that can exist at once.") \
  X(max_buffers, GDA_NUM_USER_BUFFERS, RSM_COUNT, "256", 0, 16384, NULL, \
    "Local registrations that can exist at once.") \
  X(backend, BACKEND, RSM_CHOICE, "auto", 0, 0, "auto|ipc|gda|ro", \
    "The transport. One that cannot run is an error; rocshmem_info says which can.") \
  X(disable_ipc, DISABLE_MIXED_IPC, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "Map no peer, so that all traffic needs a network transport.") \
  X(disable_ipc_for_ro, RO_DISABLE_IPC, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "The earlier name of ROCSHMEM_DISABLE_MIXED_IPC.") \
  X(forced_nic, USE_IB_HCA, RSM_TEXT, "", 0, 0, NULL, \
    "The NIC for GDA, such as mlx5_0, or mlx5_0:2 for one port. Unset: the one nearest to the GPU.") \
  X(allowed_nics, HCA_LIST, RSM_TEXT, "", 0, 0, NULL, \
    "The NICs or ports that GDA chooses among, with commas between; ^ first to exclude them.") \
  X(gid_index, GDA_GID_INDEX, RSM_COUNT, "256", 0, 256, NULL, \
    "The port's address for GDA. 256 chooses: on RoCE, a routable v2 address, IPv4 before IPv6.") \
  X(traffic_class, GDA_TRAFFIC_CLASS, RSM_COUNT, "0", 0, 255, NULL, \
    "The traffic class of GDA's routed packets, such as the one that a RoCE network keeps lossless.") \
  X(queue_depth, GDA_QUEUE_DEPTH, RSM_COUNT, "1024", 256, 16384, NULL, \
    "Entries in GDA's queue to each peer, rounded up to a power of two. Each pins 192 bytes of host memory.") \
  X(ro_ring_size, RO_RING_SIZE, RSM_BYTES, "4M", 64 << 10, (int64_t)4 << 30, NULL, \
    "Pinned bytes of the ring in which kernels post commands, rounded down to a power of two. A full ring only delays.") \
  X(ro_direct, RO_DIRECT, RSM_CHOICE, "1", 0, 0, RSM_SWITCH, \
    "Let the proxy and UCX use the heap directly where they can reach it. With 0, all data takes bounce buffers and the copy engine.") \
  X(ro_peer_timeout_ms, RO_PEER_TIMEOUT, RSM_SECONDS, "20", 0, 30LL * RSM_DAY_MS, NULL, \
    "A peer that runs, but whose proxy owes an answer for this long, ends the job. A pause does not count. 0 waits for ever.") \
  X(timeout_ms, TIMEOUT, RSM_SECONDS, "0", 0, 30LL * RSM_DAY_MS, NULL, \
    "A wait this long ends the job, after every PE has listed its waits. With 0, a PE warns of each wait of 60 s. While init connects the PEs it only warns, after 10 to 60 s.") \
  X(check, CHECK, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "Look for misuse, at a cost in speed: refused calls in kernels, transfers outside a live allocation, destroyed teams.") \
  X(stats, STATS, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "At finalize, each PE prints its calls, bytes and waiting time for each operation and peer.") \
  X(debug_level, DEBUG_LEVEL, RSM_CHOICE, "warn", 0, 0, "none|error|warn=warning|env|version|info=api=trace=debug", \
    "What is printed. Of the suffixes, :nowarn hides warnings and the rest are ignored. What ends the job is always printed.") \
  X(bootstrap_timeout_ms, BOOTSTRAP_TIMEOUT, RSM_SECONDS, "120", 1, RSM_DAY_MS, NULL, \
    "How long init waits for all PEs. Once they have connected, each further step gets 120 s more.") \
  X(bootstrap_interface, BOOTSTRAP_SOCKET_IFNAME, RSM_TEXT, "", 0, 0, NULL, \
    "Where PEs meet: interface name prefixes with commas between, ^ first to exclude them, = first for whole names. Unset: loopback for an MPI job on one host, else the first other interface that is up.") \
  X(bootstrap_family, BOOTSTRAP_SOCKET_FAMILY, RSM_CHOICE, "auto", 0, 0, "auto=af_unspec=unspec|ipv4=af_inet=inet=4|ipv6=af_inet6=inet6=6", \
    "The address family on that interface; auto prefers IPv4.") \
  X(host_id, BOOTSTRAP_HOSTID, RSM_TEXT, "", 0, 0, NULL, \
    "Replaces the host name in deciding which PEs share a host.") \
  X(uniqueid_with_mpi, UNIQUEID_WITH_MPI, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "No effect: a unique id never needs MPI.") \
  X(gpucomm_staging, GPUCOMM_STAGING_SIZE, RSM_BYTES, "16M", 64 << 10, (int64_t)1 << 40, NULL, \
    "Bytes of each gpucomm communicator's staging area, the same on every rank. Larger buffers are made so that ranks can map them.") \
  X(cpu_wave_size, CPU_WAVE_SIZE, RSM_CHOICE, "64", 0, 0, "32|64", \
    "Lanes in a wave on the CPU executor.") \
  X(cpu_shuffle, CPU_SHUFFLE, RSM_COUNT, "0", 0, ((int64_t)1 << 53) - 1, NULL, \
    "A seed other than 0 has the CPU executor run lanes in random order and hold puts and non-blocking gets back, so that a missing quiet, fence or barrier shows.") \
  X(library_folder, LIB_DIR, RSM_TEXT, "", 0, 0, NULL, \
    "The installation's lib folder, for a program linked to the archive that cannot otherwise find the MPI, UCX and verbs modules.")
/* clang-format on */

enum rsm_family_choice { RSM_FAMILY_AUTO, RSM_FAMILY_IPV4, RSM_FAMILY_IPV6 };

struct rsm_setting {
  int64_t value; /* bytes, milliseconds, a count, or the number of a choice */
  char text[256];
  const char *variable; /* that sets it, or null if none can */
};

#define RSM_FIELD(field, ...) struct rsm_setting field;
struct rsm_config {
  RSM_VARIABLES(RSM_FIELD)
};
#undef RSM_FIELD

struct rsm_variable {
  const char *name;
  enum rsm_variable_kind kind;
  const char *default_text;
  int64_t least, most;
  const char *choices;
  const char *help;
  size_t offset;
};

/* Ends with a null name. */
extern const struct rsm_variable rsm_variables[];

/* Describes the values that a variable takes, such as "a whole number from 0 to 4096". */
struct rsm_text rsm_variable_values(const struct rsm_variable *variable);

/* Reads the environment, sets the log level, and warns once of unknown names. */
rsm_status rsm_config_read(struct rsm_config *config, const char *call_name);

/* A wait this long draws a warning. */
enum { RSM_WARNING_MS = 60000 };
