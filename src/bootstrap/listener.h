/* Accepts connections and reads their greetings, so a silent or babbling stranger delays no one. */
#pragma once

#include "bootstrap/socket.h"

/* Changes with the layout of anything that PEs send each other. */
#define RSM_PROTOCOL UINT64_C(0x33306d6568737372)

struct rsm_hello {
  uint64_t protocol;
  struct rsm_secret secret;
  int32_t rank, size;
  int32_t patience_ms;
  int32_t is_retry;
  struct rsm_ticket root; /* from rank 0 */
};

/* Connects and sends `hello`. Gives the socket, or -1 with errno set. */
int rsm_greet(const union rsm_address *address, const struct rsm_hello *hello, int64_t deadline);

/* When this many have not finished greeting, the one that came first is dropped. */
enum { RSM_LISTENER_PENDING = 256 };

struct rsm_listener {
  int socket;
  int count;
  struct rsm_visitor {
    int socket;
    size_t received;
    struct rsm_hello hello;
  } visitors[RSM_LISTENER_PENDING];
};

/* Listens on a free port of `address`, and fills that in. */
rsm_status rsm_listener_open(struct rsm_listener **listener, union rsm_address *address,
                             const char *call_name);
void rsm_listener_close(struct rsm_listener *listener);

/* Waits for news, for at most `milliseconds`. It changes nothing, so it needs no lock. */
void rsm_listener_wait(const struct rsm_listener *listener, int milliseconds);

/* Hands over a socket that has sent a whole greeting, or gives -1 at once. */
int rsm_listener_take(struct rsm_listener *listener, struct rsm_hello *hello);
