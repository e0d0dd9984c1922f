/* A listening socket that hands a connection over only once it has sent a whole hello. So a foreign
 * connection that is silent, or sends garbage, delays no PE. */
#pragma once

#include "bootstrap/socket.h"

/* A magic number and version. Change it with the layout of anything that PEs send each other. */
#define RSM_PROTOCOL UINT64_C(0x35306d6568737372)

/* The first message on every connection. */
struct rsm_hello {
  uint64_t protocol;
  struct rsm_secret secret;
  int32_t rank, size;
  /* The rest is only for a unique id's rendezvous. */
  int32_t timeout_ms;      /* how long the sender will wait for the other PEs */
  int32_t is_retry;        /* The sender's last attempt was with the same id. */
  struct rsm_contact root; /* valid from rank 0 */
  uint64_t group;          /* as in the id */
};

/* Connects and sends `hello`. Gives the socket, or -1 with errno set. */
int rsm_connect_with_hello(const union rsm_address *address, const struct rsm_hello *hello,
                           int64_t deadline);

/* The most connections that may have an incomplete hello. One more makes the oldest drop out. */
enum { RSM_LISTENER_PENDING = 256 };

struct rsm_listener {
  int socket;
  int count; /* of pending connections */
  struct rsm_pending_connection {
    int socket;
    size_t received; /* bytes of the hello */
    struct rsm_hello hello;
  } pending[RSM_LISTENER_PENDING];
};

/* Listens on a free port of `address`, and fills the port in. */
rsm_status rsm_listener_open(struct rsm_listener **listener, union rsm_address *address,
                             const char *call_name);
void rsm_listener_close(struct rsm_listener *listener);

/* Waits up to `milliseconds` for a connection or data. It changes nothing, so it needs no lock. */
void rsm_listener_wait(const struct rsm_listener *listener, int milliseconds);

/* Hands over a socket that has sent a whole hello, or gives -1 at once. */
int rsm_listener_take(struct rsm_listener *listener, struct rsm_hello *hello);
