#include "bootstrap/listener.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/status.h"
#include "base/system.h"

int rsm_greet(const union rsm_address *address, const struct rsm_hello *hello, int64_t deadline) {
  int socket = rsm_connect(address, deadline);
  return socket < 0 || rsm_send(socket, hello, sizeof *hello, deadline) ? socket
                                                                        : rsm_abandon(socket);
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

static int show_out(struct rsm_listener *listener, int index) {
  int socket = listener->visitors[index].socket;
  memmove(&listener->visitors[index], &listener->visitors[index + 1],
          (size_t)(--listener->count - index) * sizeof *listener->visitors);
  return socket;
}

void rsm_listener_close(struct rsm_listener *listener) {
  while (listener->count > 0)
    close(show_out(listener, listener->count - 1));
  close(listener->socket);
  free(listener);
}

void rsm_listener_wait(const struct rsm_listener *listener, int milliseconds) {
  struct pollfd watched[RSM_LISTENER_PENDING + 1] = {{.fd = listener->socket, .events = POLLIN}};
  for (int i = 0; i < listener->count; ++i)
    watched[i + 1] = (struct pollfd){.fd = listener->visitors[i].socket, .events = POLLIN};
  poll(watched, (nfds_t)listener->count + 1, milliseconds);
}

static int take_greeted(struct rsm_listener *listener, int first, struct rsm_hello *hello) {
  for (int i = listener->count - 1; i >= first; --i) {
    struct rsm_visitor *visitor = &listener->visitors[i];
    ssize_t received = recv(visitor->socket, (char *)&visitor->hello + visitor->received,
                            sizeof *hello - visitor->received, 0);
    if (received < 0 && errno == EAGAIN)
      continue;
    visitor->received += received > 0 ? (size_t)received : 0;
    if (visitor->received == sizeof *hello && visitor->hello.protocol == RSM_PROTOCOL) {
      *hello = visitor->hello;
      return show_out(listener, i);
    }
    if (received <= 0 || visitor->received == sizeof *hello)
      close(show_out(listener, i));
  }
  return -1;
}

int rsm_listener_take(struct rsm_listener *listener, struct rsm_hello *hello) {
  int greeted = take_greeted(listener, 0, hello);
  for (int admitted = 0; greeted < 0 && admitted < RSM_LISTENER_PENDING; ++admitted) {
    int socket = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0)
      break;
    if (listener->count == RSM_LISTENER_PENDING)
      close(show_out(listener, 0));
    listener->visitors[listener->count++] = (struct rsm_visitor){.socket = socket};
    greeted = take_greeted(listener, listener->count - 1, hello);
  }
  return greeted;
}
