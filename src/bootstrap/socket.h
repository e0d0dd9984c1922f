/* The TCP sockets over which a job starts. Deadlines are in rsm_now_ms(). */
#pragma once

#include <netinet/in.h>

#include "base/variables.h"

union rsm_address {
  struct sockaddr any;
  struct sockaddr_in ipv4;
  struct sockaddr_in6 ipv6;
};

/* Random bytes that only a job's own processes know. A connection must show them to be served. */
struct rsm_secret {
  unsigned char bytes[16];
};

/* What a PE needs to connect to a listener. */
struct rsm_contact {
  union rsm_address address;
  struct rsm_secret secret;
};

struct rsm_secret rsm_new_secret(void);
bool rsm_same_secret(const struct rsm_secret *one, const struct rsm_secret *other);

/* Picks the address to listen on, by ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME and _FAMILY. `one_node` says
 * that all PEs are known to be on this node. */
rsm_status rsm_choose_address(const struct rsm_config *config, bool one_node,
                              union rsm_address *address, const char *call_name);

/* Keeps errno, so that it can be an argument of a message with %m. */
struct rsm_text rsm_address_text(const union rsm_address *address);

/* These give a socket, or -1 with errno set. rsm_listen fills in the port. */
int rsm_listen(union rsm_address *address);
int rsm_connect(const union rsm_address *address, int64_t deadline);

/* Gives -1. */
int rsm_close_keeping_errno(int socket);

/* Gives the local address of a connected socket, with port 0. */
bool rsm_own_address(int socket, union rsm_address *address);

/* Has TCP send short messages at once, and close the connection within 20 s if the other
 * node cannot be reached. The connection to a stopped process stays open. */
void rsm_keep_alive(int socket);

/* These move all the bytes, or give false with errno set. */
bool rsm_send(int socket, const void *data, size_t bytes, int64_t deadline);
bool rsm_receive(int socket, void *data, size_t bytes, int64_t deadline);
