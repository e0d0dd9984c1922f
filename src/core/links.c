#include "core/links.h"

#include <stdlib.h>
#include <unistd.h>

#include "core/log.h"
#include "core/system.h"

enum {
  HUB = 0,
  TICK_MS = 100,
  NOTICE_MS = 1000,
  /* PEs set their devices up between meeting and gathering, which a short bootstrap time-out must
     not cut off. */
  SETUP_MS = 120000,
};

static int first_unlinked(const struct rsm_links *links) {
  int pe = 1;
  while (pe < links->n_pes && links->sockets[pe].fd >= 0)
    ++pe;
  return pe;
}

static int admit_all(struct rsm_links *links, struct rsm_lobby *lobby, int64_t deadline,
                     const char *call) {
  for (int linked = 1; linked < links->n_pes;) {
    if (rsm_now_ms() > deadline)
      return RSM_REFUSE(
          call,
          "timed out waiting for PE %d to connect. Check ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME and "
          "`ulimit -n`, or raise ROCSHMEM_BOOTSTRAP_TIMEOUT.",
          first_unlinked(links));
    rsm_lobby_wait(lobby, TICK_MS);
    struct rsm_hello hello;
    int socket = rsm_lobby_take(lobby, &hello);
    if (socket < 0)
      continue;
    if (rsm_same_secret(&hello.secret, &links->secret) && hello.rank > HUB &&
        hello.rank < links->n_pes && links->sockets[hello.rank].fd < 0) {
      links->sockets[hello.rank].fd = socket;
      ++linked;
    } else {
      close(socket);
    }
  }
  return 0;
}

static int call_hub(struct rsm_links *links, const struct rsm_ticket *hub, int64_t deadline,
                    const char *call) {
  if (hub->address.any.sa_family == AF_UNSPEC)
    return RSM_REFUSE(call, "PE 0 could not open the job's port; its message says why.");
  const struct rsm_hello hello = {
      .protocol = RSM_PROTOCOL, .secret = hub->secret, .rank = links->pe, .size = links->n_pes};
  struct rsm_address_text address = rsm_address_text(&hub->address);
  links->sockets[HUB].fd = rsm_connect(&hub->address, deadline);
  if (links->sockets[HUB].fd < 0 ||
      !rsm_send(links->sockets[HUB].fd, &hello, sizeof hello, deadline))
    return RSM_REFUSE(call,
                      "cannot reach PE 0 at %s: %m. Set ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME to an "
                      "interface that all hosts share.",
                      address.text);
  return 0;
}

int rsm_links_open(struct rsm_links *links, const struct rsm_rendezvous *rendezvous,
                   const struct rsm_config *config, const char *call) {
  *links = (struct rsm_links){
      .pe = rendezvous->pe, .n_pes = rendezvous->n_pes, .sending = PTHREAD_MUTEX_INITIALIZER};
  links->sockets = rsm_allocate((size_t)links->n_pes, sizeof *links->sockets);
  for (int pe = 0; pe < links->n_pes; ++pe)
    links->sockets[pe] = (struct pollfd){.fd = -1, .events = POLLIN};

  struct rsm_ticket hub = {.secret = rsm_new_secret()};
  struct rsm_lobby *lobby = NULL;
  bool listens = links->pe == HUB && links->n_pes > 1;
  if (listens && rsm_choose_address(config, rendezvous->one_host, &hub.address, call) == 0)
    lobby = rsm_lobby_open(&hub.address, call);
  if (!lobby)
    hub.address.any.sa_family = AF_UNSPEC;

  int status = rendezvous->share ? rendezvous->share(rendezvous, config, &hub, call) : 0;
  links->secret = hub.secret;
  int64_t deadline = rsm_now_ms() + config->bootstrap_timeout_ms.value;
  if (status == 0 && listens)
    status = lobby ? admit_all(links, lobby, deadline, call) : 1;
  if (status == 0 && links->pe != HUB)
    status = call_hub(links, &hub, deadline, call);
  if (lobby)
    rsm_lobby_close(lobby);
  for (int pe = 0; pe < links->n_pes; ++pe)
    if (links->sockets[pe].fd >= 0)
      rsm_keep_alive(links->sockets[pe].fd);
  if (status != 0)
    rsm_links_close(links);
  return status;
}

void rsm_links_close(struct rsm_links *links) {
  for (int pe = 0; pe < links->n_pes; ++pe)
    if (links->sockets[pe].fd >= 0)
      close(links->sockets[pe].fd);
  free(links->sockets);
  links->sockets = NULL;
}

/* Gives the PE that is lost, or -1. */
static int32_t gather_at_hub(struct rsm_links *links, char *all, size_t bytes, int64_t deadline) {
  int32_t lost = -1;
  for (int pe = 1; pe < links->n_pes && lost < 0; ++pe)
    if (!rsm_receive(links->sockets[pe].fd, all + (size_t)pe * bytes, bytes, deadline))
      lost = pe;
  /* A PE that is lost after this point is the watchdog's to find. */
  for (int pe = 1; pe < links->n_pes; ++pe)
    if (rsm_send(links->sockets[pe].fd, &lost, sizeof lost, deadline) && lost < 0)
      rsm_send(links->sockets[pe].fd, all, (size_t)links->n_pes * bytes, deadline);
  return lost;
}

static int32_t gather_from_hub(struct rsm_links *links, char *all, size_t bytes, int64_t deadline) {
  int socket = links->sockets[HUB].fd;
  int32_t lost;
  if (!rsm_send(socket, all + (size_t)links->pe * bytes, bytes, deadline) ||
      !rsm_receive(socket, &lost, sizeof lost, deadline + NOTICE_MS))
    return HUB;
  return lost >= 0 || rsm_receive(socket, all, (size_t)links->n_pes * bytes, deadline + NOTICE_MS)
             ? lost
             : HUB;
}

int rsm_links_gather(struct rsm_links *links, void *all, size_t bytes,
                     const struct rsm_config *config, const char *call) {
  int64_t deadline = rsm_now_ms() + SETUP_MS + config->bootstrap_timeout_ms.value;
  int32_t lost = (links->pe == HUB ? gather_at_hub : gather_from_hub)(links, all, bytes, deadline);
  return lost < 0 ? 0
                  : RSM_REFUSE(call,
                               "PE %d ended or stopped answering during start-up. Look at its "
                               "output for the cause.",
                               lost);
}

static void pass_on(struct rsm_links *links, struct rsm_notice notice, int except) {
  pthread_mutex_lock(&links->sending);
  for (int pe = 0; pe < links->n_pes; ++pe)
    if (pe != except && links->sockets[pe].fd >= 0)
      rsm_send(links->sockets[pe].fd, &notice, sizeof notice, rsm_now_ms());
  pthread_mutex_unlock(&links->sending);
}

void rsm_links_announce(struct rsm_links *links, struct rsm_notice notice) {
  pass_on(links, notice, links->pe);
}

bool rsm_links_listen(struct rsm_links *links, int milliseconds, struct rsm_notice *notice) {
  int watched = links->pe == HUB ? links->n_pes : 1;
  if (poll(links->sockets, (nfds_t)watched, milliseconds) <= 0)
    return false;
  int from = 0;
  while (!links->sockets[from].revents)
    ++from;
  if (!rsm_receive(links->sockets[from].fd, notice, sizeof *notice, rsm_now_ms() + NOTICE_MS))
    *notice = (struct rsm_notice){RSM_NOTICE_LOST, from, 0};
  /* Nothing follows either of these, and the close after a farewell is no second loss. */
  if (notice->pe == from && (notice->kind == RSM_NOTICE_LOST || notice->kind == RSM_NOTICE_LEFT)) {
    pthread_mutex_lock(&links->sending);
    close(links->sockets[from].fd);
    links->sockets[from].fd = -1;
    pthread_mutex_unlock(&links->sending);
  }
  pass_on(links, *notice, from);
  return true;
}
