/* Secrets, the choice of an interface, and non-blocking TCP with deadlines. */
#include "bootstrap/socket.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/abort.h"
#include "base/ending.h"
#include "base/system.h"

struct rsm_secret rsm_new_secret(void) {
  struct rsm_secret secret;
  if (getentropy(secret.bytes, sizeof secret.bytes) != 0)
    rsm_fatal("getentropy", "the system gives no random bytes (%m), so a job cannot be private.");
  return secret;
}

/* This takes constant time, so that its timing reveals nothing about a secret. */
bool rsm_same_secret(const struct rsm_secret *one, const struct rsm_secret *other) {
  unsigned difference = 0;
  for (size_t i = 0; i < sizeof one->bytes; ++i)
    difference |= one->bytes[i] ^ other->bytes[i];
  return difference == 0;
}

/* `list` has the syntax of ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME. */
static bool name_matches(const char *name, const char *list) {
  bool excludes = *list == '^';
  list += excludes;
  bool whole = *list == '=';
  list += whole;
  for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
    size_t length = strcspn(list, ", ");
    if (strncmp(name, list, length) == 0 && (!whole || name[length] == '\0'))
      return !excludes;
    list += length;
  }
  return excludes;
}

/* Gives 0 for an unusable interface, and otherwise more for a better one. Loopback is best for a
 * job on one node and worst for any other. After that, IPv4 is better than IPv6. */
static int rate_interface(const struct ifaddrs *interface, const struct rsm_config *config,
                          bool one_node) {
  const union rsm_address *address = (const union rsm_address *)interface->ifa_addr;
  if (!address || !(interface->ifa_flags & IFF_UP) || !(interface->ifa_flags & IFF_RUNNING))
    return 0;
  bool ipv4 = address->any.sa_family == AF_INET;
  if (!ipv4 &&
      (address->any.sa_family != AF_INET6 || IN6_IS_ADDR_LINKLOCAL(&address->ipv6.sin6_addr)))
    return 0;
  if (config->bootstrap_family.value == (ipv4 ? RSM_FAMILY_IPV6 : RSM_FAMILY_IPV4))
    return 0;
  if (*config->bootstrap_interface.text &&
      !name_matches(interface->ifa_name, config->bootstrap_interface.text))
    return 0;
  bool loopback = interface->ifa_flags & IFF_LOOPBACK;
  return 1 + ipv4 + 2 * (loopback == one_node);
}

static socklen_t address_bytes(const union rsm_address *address) {
  return address->any.sa_family == AF_INET ? sizeof address->ipv4 : sizeof address->ipv6;
}

rsm_status rsm_choose_address(const struct rsm_config *config, bool one_node,
                              union rsm_address *address, const char *call_name) {
  struct ifaddrs *interfaces;
  if (getifaddrs(&interfaces) != 0)
    return RSM_REFUSE(call_name, "cannot list the network interfaces: %m.");
  *address = (union rsm_address){.ipv6 = {0}};
  int best = 0;
  for (const struct ifaddrs *interface = interfaces; interface; interface = interface->ifa_next) {
    int rating = rate_interface(interface, config, one_node);
    if (rating > best) {
      best = rating;
      memcpy(address, interface->ifa_addr,
             address_bytes((const union rsm_address *)interface->ifa_addr));
    }
  }
  freeifaddrs(interfaces);
  if (best == 0)
    return RSM_REFUSE(call_name,
                      "no interface that is up matches ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME (\"%s\") "
                      "and ROCSHMEM_BOOTSTRAP_SOCKET_FAMILY (%s). "
                      "`ip address` lists them; for one node, use lo.",
                      config->bootstrap_interface.text, config->bootstrap_family.text);
  return RSM_OK;
}

struct rsm_text rsm_address_text(const union rsm_address *address) {
  const int error = errno;
  char ip[INET6_ADDRSTRLEN] = "?";
  char port[8] = "?";
  getnameinfo(&address->any, address_bytes(address), ip, sizeof ip, port, sizeof port,
              NI_NUMERICHOST | NI_NUMERICSERV);
  errno = error;
  return rsm_format("%s port %s", ip, port);
}

static int open_socket(const union rsm_address *address) {
  return socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

int rsm_close_keeping_errno(int socket) {
  int error = errno;
  close(socket);
  errno = error;
  return -1;
}

static bool await(int socket, short events, int64_t deadline) {
  enum { TICK_MS = 100 };
  for (;;) {
    const int64_t left = rsm_is_aborted() ? 0 : deadline - rsm_now_ms();
    struct pollfd watched = {.fd = socket, .events = events};
    const int ready = poll(&watched, 1, left > TICK_MS ? TICK_MS : left > 0 ? (int)left : 0);
    if (ready > 0 || (ready < 0 && errno != EINTR))
      return ready > 0;
    if (ready == 0 && left <= TICK_MS) {
      errno = ETIMEDOUT;
      return false;
    }
  }
}

int rsm_listen(union rsm_address *address) {
  int socket = open_socket(address);
  socklen_t bytes = address_bytes(address);
  if (socket < 0)
    return -1;
  /* Linux holds a connection back until it sends data. So a flood of silent connections cannot
   * make the listener drop a PE that has connected and is about to send its hello. */
  const int silence_s = 10;
  setsockopt(socket, IPPROTO_TCP, TCP_DEFER_ACCEPT, &silence_s, sizeof silence_s);
  if (bind(socket, &address->any, bytes) != 0 || listen(socket, SOMAXCONN) != 0 ||
      getsockname(socket, &address->any, &bytes) != 0)
    return rsm_close_keeping_errno(socket);
  return socket;
}

int rsm_connect(const union rsm_address *address, int64_t deadline) {
  int socket = open_socket(address);
  if (socket < 0)
    return -1;
  int error = 0;
  socklen_t bytes = sizeof error;
  if ((connect(socket, &address->any, address_bytes(address)) != 0 && errno != EINPROGRESS) ||
      !await(socket, POLLOUT, deadline) ||
      getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &bytes) != 0)
    return rsm_close_keeping_errno(socket);
  errno = error;
  return error ? rsm_close_keeping_errno(socket) : socket;
}

bool rsm_own_address(int socket, union rsm_address *address) {
  socklen_t bytes = sizeof *address;
  if (getsockname(socket, &address->any, &bytes) != 0)
    return false;
  *(address->any.sa_family == AF_INET ? &address->ipv4.sin_port : &address->ipv6.sin6_port) = 0;
  return true;
}

void rsm_keep_alive(int socket) {
  const int on = 1;
  const int probe_s = 5;
  const int limit_ms = 15000;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
  setsockopt(socket, IPPROTO_TCP, TCP_KEEPIDLE, &probe_s, sizeof probe_s);
  setsockopt(socket, IPPROTO_TCP, TCP_KEEPINTVL, &probe_s, sizeof probe_s);
  setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &limit_ms, sizeof limit_ms);
}

/* Sends `out`, or if that is null, receives into `in`. */
static bool transfer(int socket, const char *out, char *in, size_t bytes, int64_t deadline) {
  for (size_t done = 0; done < bytes;) {
    ssize_t moved = out ? send(socket, out + done, bytes - done, MSG_NOSIGNAL)
                        : recv(socket, in + done, bytes - done, 0);
    if (moved == 0)
      errno = ECONNRESET;
    if (moved > 0)
      done += (size_t)moved;
    else if (errno != EAGAIN || !await(socket, out ? POLLOUT : POLLIN, deadline))
      return false;
  }
  return true;
}

bool rsm_send(int socket, const void *data, size_t bytes, int64_t deadline) {
  return transfer(socket, data, NULL, bytes, deadline);
}

bool rsm_receive(int socket, void *data, size_t bytes, int64_t deadline) {
  return transfer(socket, NULL, data, bytes, deadline);
}
