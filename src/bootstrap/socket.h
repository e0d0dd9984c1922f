/* The TCP sockets over which a job starts. Deadlines are in rsm_now_ms(). */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

#include "base/variables.h"

union rsm_address {
  struct sockaddr any;
  struct sockaddr_in ipv4;
  struct sockaddr_in6 ipv6;
};

struct rsm_secret {
  unsigned char bytes[16];
};

/* Where to connect, and the proof of being invited. */
struct rsm_ticket {
  union rsm_address address;
  struct rsm_secret secret;
};

struct rsm_secret rsm_new_secret(void);
bool rsm_same_secret(const struct rsm_secret *one, const struct rsm_secret *other);

/* Picks this host's address from the bootstrap variables. */
rsm_status rsm_choose_address(const struct rsm_config *config, bool one_node,
                              union rsm_address *address, const char *call_name);

struct rsm_text rsm_address_text(const union rsm_address *address);

/* These give -1 or false, with errno set. rsm_listen fills in the port. */
int rsm_listen(union rsm_address *address);
int rsm_connect(const union rsm_address *address, int64_t deadline);

/* Closes the socket, keeps errno, and gives -1. */
int rsm_abandon(int socket);

/* The address of this end, with no port. */
bool rsm_own_address(int socket, union rsm_address *address);

/* Has the system send short messages at once, and notice within 20 s that the other end cannot be
 * reached. A stopped process can. */
void rsm_keep_alive(int socket);

bool rsm_send(int socket, const void *data, size_t bytes, int64_t deadline);
bool rsm_receive(int socket, void *data, size_t bytes, int64_t deadline);
