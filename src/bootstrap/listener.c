/* Accepts connections, and reads their hellos without blocking. */
#include "bootstrap/listener.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"

int rsm_connect_with_hello(const union rsm_address *address, const struct rsm_hello *hello,
                           int64_t deadline) {
  int socket = rsm_connect(address, deadline);
  return socket < 0 || rsm_send(socket, hello, sizeof *hello, deadline)
             ? socket
             : rsm_close_keeping_errno(socket);
}

rsm_status rsm_listener_open(struct rsm_listener **listener, union rsm_address *address,
                             const char *call_name) {
  int socket = rsm_listen(address);
  if (socket < 0)
    return RSM_REFUSE(
        call_name,
        "cannot listen on %s: %m. Check ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME and `ulimit -n`.",
        rsm_address_text(address).text);
  *listener = rsm_allocate(1, sizeof **listener);
  (*listener)->socket = socket;
  return RSM_OK;
}

/* Gives the connection's socket, which stays open. */
static int remove_pending(struct rsm_listener *listener, int index) {
  int socket = listener->pending[index].socket;
  memmove(&listener->pending[index], &listener->pending[index + 1],
          (size_t)(--listener->count - index) * sizeof *listener->pending);
  return socket;
}

void rsm_listener_close(struct rsm_listener *listener) {
  while (listener->count > 0)
    close(remove_pending(listener, listener->count - 1));
  close(listener->socket);
  free(listener);
}

void rsm_listener_wait(const struct rsm_listener *listener, int milliseconds) {
  struct pollfd watched[RSM_LISTENER_PENDING + 1] = {{.fd = listener->socket, .events = POLLIN}};
  for (int i = 0; i < listener->count; ++i)
    watched[i + 1] = (struct pollfd){.fd = listener->pending[i].socket, .events = POLLIN};
  poll(watched, (nfds_t)listener->count + 1, milliseconds);
}

/* Reads from the pending connections from index `first` on. Gives the socket of one whose hello is
 * complete, or -1. Closes those that have hung up or speak another protocol. */
static int take_complete(struct rsm_listener *listener, int first, struct rsm_hello *hello) {
  for (int i = listener->count - 1; i >= first; --i) {
    struct rsm_pending_connection *connection = &listener->pending[i];
    ssize_t received = recv(connection->socket, (char *)&connection->hello + connection->received,
                            sizeof *hello - connection->received, 0);
    if (received < 0 && errno == EAGAIN)
      continue;
    connection->received += received > 0 ? (size_t)received : 0;
    if (connection->received == sizeof *hello && connection->hello.protocol == RSM_PROTOCOL) {
      *hello = connection->hello;
      return remove_pending(listener, i);
    }
    if (received <= 0 || connection->received == sizeof *hello)
      close(remove_pending(listener, i));
  }
  return -1;
}

int rsm_listener_take(struct rsm_listener *listener, struct rsm_hello *hello) {
  int taken = take_complete(listener, 0, hello);
  for (int accepted = 0; taken < 0 && accepted < RSM_LISTENER_PENDING; ++accepted) {
    int socket = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0)
      break;
    if (listener->count == RSM_LISTENER_PENDING)
      close(remove_pending(listener, 0));
    listener->pending[listener->count++] = (struct rsm_pending_connection){.socket = socket};
    taken = take_complete(listener, listener->count - 1, hello);
  }
  return taken;
}
