/* The limits of the multinode protocol, which the host needs to size a stream call's grid. */
#pragma once

#include <rocshmem/detail/team/team_abi.h>

enum {
  RSM_EAGER_BYTES = 128 << 10,        /* the most data of a call that sends before its handshake */
  RSM_LEAST_CHANNEL_BYTES = 64 << 10, /* of a call's data, for each further channel */
};

/* The size of the larger of a call's two buffers, whose blocks have `bytes`. */
RSM_SHARED size_t rsm_all_bytes(int operation, size_t bytes, int members) {
  return bytes * (rsm_blocks_of(operation) != RSM_NO_BLOCKS ? (size_t)members : 1);
}

/* The channels of a grid's call, if the team's scratch has room for them. */
RSM_SHARED unsigned rsm_multinode_channels(size_t all_bytes) {
  const size_t wanted = all_bytes <= RSM_EAGER_BYTES ? 1 : all_bytes / RSM_LEAST_CHANNEL_BYTES;
  return wanted < RSM_MULTINODE_CHANNELS ? (unsigned)wanted : (unsigned)RSM_MULTINODE_CHANNELS;
}
