#include "core/startup/lobby.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/log.h"
#include "core/system.h"

int rsm_greet(const union rsm_address *address, const struct rsm_hello *hello, int64_t deadline) {
  int socket = rsm_connect(address, deadline);
  return socket < 0 || rsm_send(socket, hello, sizeof *hello, deadline) ? socket
                                                                        : rsm_abandon(socket);
}

struct rsm_lobby *rsm_lobby_open(union rsm_address *address, const char *call) {
  int listener = rsm_listen(address);
  if (listener < 0) {
    rsm_log(RSM_ERROR, call,
            "cannot listen on %s: %m. Check ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME and `ulimit -n`.",
            rsm_address_text(address).text);
    return NULL;
  }
  struct rsm_lobby *lobby = rsm_allocate(1, sizeof *lobby);
  lobby->listener = listener;
  return lobby;
}

static int show_out(struct rsm_lobby *lobby, int index) {
  int socket = lobby->visitors[index].socket;
  memmove(&lobby->visitors[index], &lobby->visitors[index + 1],
          (size_t)(--lobby->count - index) * sizeof *lobby->visitors);
  return socket;
}

void rsm_lobby_close(struct rsm_lobby *lobby) {
  while (lobby->count > 0)
    close(show_out(lobby, lobby->count - 1));
  close(lobby->listener);
  free(lobby);
}

void rsm_lobby_wait(const struct rsm_lobby *lobby, int milliseconds) {
  struct pollfd watched[RSM_LOBBY_SEATS + 1] = {{.fd = lobby->listener, .events = POLLIN}};
  for (int i = 0; i < lobby->count; ++i)
    watched[i + 1] = (struct pollfd){.fd = lobby->visitors[i].socket, .events = POLLIN};
  poll(watched, (nfds_t)lobby->count + 1, milliseconds);
}

static int take_greeted(struct rsm_lobby *lobby, int first, struct rsm_hello *hello) {
  for (int i = lobby->count - 1; i >= first; --i) {
    struct rsm_visitor *visitor = &lobby->visitors[i];
    ssize_t received = recv(visitor->socket, (char *)&visitor->hello + visitor->received,
                            sizeof *hello - visitor->received, 0);
    if (received < 0 && errno == EAGAIN)
      continue;
    visitor->received += received > 0 ? (size_t)received : 0;
    if (visitor->received == sizeof *hello && visitor->hello.protocol == RSM_PROTOCOL) {
      *hello = visitor->hello;
      return show_out(lobby, i);
    }
    if (received <= 0 || visitor->received == sizeof *hello)
      close(show_out(lobby, i));
  }
  return -1;
}

int rsm_lobby_take(struct rsm_lobby *lobby, struct rsm_hello *hello) {
  int greeted = take_greeted(lobby, 0, hello);
  for (int admitted = 0; greeted < 0 && admitted < RSM_LOBBY_SEATS; ++admitted) {
    int socket = accept4(lobby->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0)
      break;
    if (lobby->count == RSM_LOBBY_SEATS)
      close(show_out(lobby, 0));
    lobby->visitors[lobby->count++] = (struct rsm_visitor){.socket = socket};
    greeted = take_greeted(lobby, lobby->count - 1, hello);
  }
  return greeted;
}
