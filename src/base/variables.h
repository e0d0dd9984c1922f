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
    "The kind of memory for the heap. Uncached and finegrained differ only on AMD, where uncached falls back to finegrained. Coarsegrained is taken as finegrained, since flags need coherent memory. Host is pinned host memory.") \
  X(max_teams, MAX_NUM_TEAMS, RSM_COUNT, "256", 0, 4096, NULL, \
    "Teams that a PE can hold besides the world and the shared team. Each reserves about 128 KiB beside the heap.") \
  X(team_scratch, TEAM_SCRATCH_SIZE, RSM_BYTES, "16M", 0, 1 << 30, NULL, \
    "Bytes of scratch for each of the first three teams whose stream or grid collectives need it. The next 16 teams get a sixteenth each. So each PE reserves four times this size.") \
  X(one_shot_limit, ONE_SHOT_LIMIT, RSM_BYTES, "0", 0, 1 << 30, NULL, \
    "The largest stream or grid allreduce or broadcast that takes one shot rather than two. With 0 the library chooses.") \
  X(ll_limit, LL_LIMIT, RSM_BYTES, "0", 0, 1 << 30, NULL, \
    "The largest stream or grid allreduce that takes the LL protocol, if the scratch has room. The other collectives follow in proportion. With 0 the library chooses.") \
  X(large_protocol, LARGE_PROTOCOL, RSM_CHOICE, "auto", 0, 0, "auto|direct|pipelined=pipeline", \
    "Whether large stream or grid reductions and broadcasts on symmetric memory read from the peers (direct), or push through scratch. Auto pushes between devices.") \
  X(collective_cus, COLLECTIVE_CUS, RSM_COUNT, "0", 0, 1 << 16, NULL, \
    "The most workgroups, and so compute units, that a stream collective takes. With 0 the library chooses.") \
  X(max_contexts, MAX_NUM_CONTEXTS, RSM_COUNT, "32", 1, 1 << 20, NULL, \
    "Length of rocshmem_ctx_array. It does not limit how many contexts can be created.") \
  X(max_host_contexts, MAX_NUM_HOST_CONTEXTS, RSM_COUNT, "1", 1, 1 << 20, NULL, \
    "Has no effect, since host contexts never run out. It is accepted because AMD's rocSHMEM has it.") \
  X(max_regions, MAX_SYMM_REGIONS, RSM_COUNT, "64", 0, 4096, NULL, \
    "Symmetric registrations that can exist at once.") \
  X(max_buffers, GDA_NUM_USER_BUFFERS, RSM_COUNT, "256", 0, 16384, NULL, \
    "Local registrations that can exist at once.") \
  X(backend, BACKEND, RSM_CHOICE, "auto", 0, 0, "auto|ipc|gda|ro", \
    "The back end. Choosing one that cannot run is an error; rocshmem_info says which can.") \
  X(disable_ipc, DISABLE_MIXED_IPC, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "Map no peer, so that all traffic needs a network back end.") \
  X(disable_ipc_for_ro, RO_DISABLE_IPC, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "The name that earlier releases of AMD's rocSHMEM have for ROCSHMEM_DISABLE_MIXED_IPC.") \
  X(forced_nic, USE_IB_HCA, RSM_TEXT, "", 0, 0, NULL, \
    "The NIC for GDA, such as mlx5_0, or mlx5_0:2 for one port. Unset: those nearest to the GPU.") \
  X(allowed_nics, HCA_LIST, RSM_TEXT, "", 0, 0, NULL, \
    "The NICs or ports that GDA chooses among, with commas between; ^ first to exclude them.") \
  X(gid_index, GDA_GID_INDEX, RSM_COUNT, "256", 0, 256, NULL, \
    "The index of the GID that GDA uses on its port. With 256 the library chooses: on RoCE, a routable v2 address, IPv4 before IPv6.") \
  X(traffic_class, GDA_TRAFFIC_CLASS, RSM_COUNT, "0", 0, 255, NULL, \
    "The traffic class of GDA's routed packets, such as the one that a RoCE network keeps lossless.") \
  X(queue_depth, GDA_QUEUE_DEPTH, RSM_COUNT, "1024", 256, 16384, NULL, \
    "The depth of each of GDA's send queues, rounded up to a power of two. Each entry pins 192 bytes of host memory.") \
  X(queue_pairs, GDA_QUEUE_PAIRS, RSM_COUNT, "0", 0, 8, NULL, \
    "The queue pairs that GDA's kernels have to each peer, for contexts and the channels of collectives. With 0 there are 4 in a job of up to 128 PEs, 2 up to 256 PEs, and else 1.") \
  X(ro_ring_size, RO_RING_SIZE, RSM_BYTES, "4M", 64 << 10, (int64_t)4 << 30, NULL, \
    "Pinned bytes of the ring in which kernels post commands, rounded down to a power of two. A kernel that finds the ring full waits for room.") \
  X(ro_direct, RO_DIRECT, RSM_CHOICE, "1", 0, 0, RSM_SWITCH, \
    "Let the proxy and UCX use the heap directly where they can reach it. With 0, all data takes bounce buffers and the copy engine.") \
  X(ro_peer_timeout_ms, RO_PEER_TIMEOUT, RSM_SECONDS, "20", 0, 30LL * RSM_DAY_MS, NULL, \
    "The job ends if a running peer's proxy leaves a message unanswered for this long. Time for which the peer is stopped, as by a debugger, does not count. 0 waits for ever.") \
  X(timeout_ms, TIMEOUT, RSM_SECONDS, "0", 0, 30LL * RSM_DAY_MS, NULL, \
    "A wait this long ends the job, after every PE has listed its waits. With 0, a PE warns of each wait of 60 s. While init connects the PEs, a long wait only draws a warning, after 10 to 60 s.") \
  X(check, CHECK, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "Look for misuse, at a cost in speed: refused calls in kernels, transfers outside a live allocation, destroyed teams.") \
  X(stats, STATS, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "At finalize, each PE prints its calls, bytes and waiting time for each operation and peer.") \
  X(debug_level, DEBUG_LEVEL, RSM_CHOICE, "warn", 0, 0, "none|error|warn=warning|env|version|info=api=trace=debug", \
    "What is printed. The suffix :nowarn hides warnings, and other suffixes have no effect. An error that ends the job is always printed.") \
  X(bootstrap_timeout_ms, BOOTSTRAP_TIMEOUT, RSM_SECONDS, "120", 1, RSM_DAY_MS, NULL, \
    "How long init waits for all PEs. Once they have connected, each further step gets 120 s more.") \
  X(bootstrap_interface, BOOTSTRAP_SOCKET_IFNAME, RSM_TEXT, "", 0, 0, NULL, \
    "The interface on which PEs connect at start-up: name prefixes with commas between, ^ first to exclude them, = first for whole names. Unset: loopback for an MPI job on one node, else the first other interface that is up.") \
  X(bootstrap_family, BOOTSTRAP_SOCKET_FAMILY, RSM_CHOICE, "auto", 0, 0, "auto=af_unspec=unspec|ipv4=af_inet=inet=4|ipv6=af_inet6=inet6=6", \
    "The address family on that interface; auto prefers IPv4.") \
  X(node_name, BOOTSTRAP_HOSTID, RSM_TEXT, "", 0, 0, NULL, \
    "Replaces the machine's hostname in deciding which PEs share a node.") \
  X(uniqueid_with_mpi, UNIQUEID_WITH_MPI, RSM_CHOICE, "0", 0, 0, RSM_SWITCH, \
    "Has no effect, since a unique id never needs MPI. It is accepted because AMD's rocSHMEM has it.") \
  X(gpucomm_staging, GPUCOMM_STAGING_SIZE, RSM_BYTES, "16M", 64 << 10, (int64_t)1 << 40, NULL, \
    "Bytes of each gpucomm communicator's scratch, of which up to 1 GiB is used, the same on every rank. Larger buffers are made so that ranks can map them.") \
  X(cpu_wave_size, CPU_WAVE_SIZE, RSM_CHOICE, "64", 0, 0, "32|64", \
    "Lanes in a wave on the CPU executor.") \
  X(cpu_shuffle, CPU_SHUFFLE, RSM_COUNT, "0", 0, ((int64_t)1 << 53) - 1, NULL, \
    "A seed other than 0 has the CPU executor run lanes in random order and delay puts and non-blocking gets, so that a missing quiet, fence or barrier shows.") \
  X(library_folder, LIB_DIR, RSM_TEXT, "", 0, 0, NULL, \
    "The installation's lib folder, for a program linked to the archive that cannot otherwise find the MPI, UCX and verbs modules.")
/* clang-format on */

/* In the order of ROCSHMEM_BOOTSTRAP_SOCKET_FAMILY's values. */
enum rsm_family_choice { RSM_FAMILY_AUTO, RSM_FAMILY_IPV4, RSM_FAMILY_IPV6 };

/* The value of one variable. */
struct rsm_setting {
  int64_t value;        /* bytes, milliseconds, a count, or the number of a choice */
  char text[256];       /* as the user wrote it, or the default */
  const char *variable; /* its name, or null if the library has overridden the value */
};

#define RSM_FIELD(field, ...) struct rsm_setting field;
struct rsm_config {
  RSM_VARIABLES(RSM_FIELD)
};
#undef RSM_FIELD

/* The setting at a byte offset in a struct rsm_config. */
#define RSM_SETTING_AT(config, offset) ((struct rsm_setting *)((char *)(config) + (offset)))

/* One row of RSM_VARIABLES. */
struct rsm_variable {
  const char *name;
  enum rsm_variable_kind kind;
  const char *default_text;
  int64_t least, most;
  const char *choices;
  const char *help;
  size_t offset; /* of its setting in struct rsm_config */
};

/* The last row has a null name. */
extern const struct rsm_variable rsm_variables[];

/* Describes the values that a variable takes, such as "a whole number from 0 to 4096". */
struct rsm_text rsm_variable_values(const struct rsm_variable *variable);

/* Reads the environment, sets the log level, and warns once of unknown names. */
rsm_status rsm_config_read(struct rsm_config *config, const char *call_name);

/* A wait this long draws a warning. */
enum { RSM_WARNING_MS = 60000 };
