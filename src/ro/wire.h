/* The wire: the message passing that RO needs, as librocshmem_ucx.so provides it. That module is
 * the only code that links UCX, and is loaded only when a job may use RO. One thread at a time uses
 * a wire, except that any thread may wake it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

struct rsm_wire;

enum { RSM_WIRE_ADDRESS_BYTES = 4000 };

struct rsm_wire_address {
  unsigned char bytes[RSM_WIRE_ADDRESS_BYTES];
};

/* A message's bulk data, which stays with the sender until it is fetched or dropped. */
struct rsm_wire_bulk {
  void *handle; /* null if the message has none */
  size_t bytes;
};

/* These are called from within progress, and must not use the wire. */
struct rsm_wire_events {
  void *owner;
  /* `head` is valid only during the call. A result of false drops the bulk data. */
  bool (*arrived)(void *owner, const void *head, size_t head_bytes, struct rsm_wire_bulk bulk);
  void (*broken)(void *owner, int pe, const char *why);
};

/* A send or a fetch. Its buffers are in use while it is busy. */
struct rsm_wire_work {
  bool busy;
  const char *failure; /* or null */
};

/* A call that fails leaves a reason. */
struct rsm_wire_module {
  rsm_status (*open)(struct rsm_wire **wire, int n_pes, bool is_recoverable,
                     struct rsm_wire_events events, struct rsm_wire_address *address);
  rsm_status (*connect)(struct rsm_wire *wire, int pe, const struct rsm_wire_address *address,
                        bool outlives_peer);
  /* Cancels all work. It also accepts a wire that failed to open. */
  void (*close)(struct rsm_wire *wire);

  /* Whether bulk data may lie in the memory of that platform's GPUs. */
  bool (*reaches_device)(const struct rsm_wire *wire, const char *platform);

  void (*send)(struct rsm_wire *wire, int pe, const void *head, size_t head_bytes, const void *bulk,
               size_t bulk_bytes, struct rsm_wire_work *work);
  void (*fetch)(struct rsm_wire *wire, struct rsm_wire_bulk bulk, void *dest,
                struct rsm_wire_work *work);
  void (*drop)(struct rsm_wire *wire, struct rsm_wire_bulk bulk);

  /* True if anything happened. */
  bool (*progress)(struct rsm_wire *wire);
  /* Returns early when something arrives, or on a wake. */
  void (*sleep)(struct rsm_wire *wire, long microseconds);
  void (*wake)(struct rsm_wire *wire);
};

#define RSM_WIRE_MODULE_FILE "librocshmem_ucx.so"
#define RSM_WIRE_MODULE_SYMBOL "rocshmem_wire_module"
