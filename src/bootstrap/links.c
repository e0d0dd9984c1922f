#include "bootstrap/links.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/status.h"
#include "base/system.h"
#include "bootstrap/init_wait.h"
#include "bootstrap/notices.h"

enum {
  /* PEs that have all met connect at once. If none does for this long, the rest are gone. */
  SILENCE_MS = 5000,
};

int rsm_links_count(const struct rsm_links *links) {
  int count = 0;
  for (int pe = 0; pe < links->n_pes; ++pe)
    count += links->sockets[pe].fd >= 0;
  return count;
}

int rsm_links_admit(struct rsm_links *links, struct rsm_listener *listener) {
  int admitted = 0;
  struct rsm_hello hello;
  int socket = rsm_listener_take(listener, &hello);
  for (; socket >= 0; socket = rsm_listener_take(listener, &hello)) {
    if (!rsm_same_secret(&hello.secret, &links->secret) || hello.rank < 0 ||
        hello.rank >= links->n_pes || hello.rank == links->pe ||
        links->sockets[hello.rank].fd >= 0) {
      close(socket);
      break; /* A stream of strangers must not keep the caller from its deadline. */
    }
    rsm_keep_alive(socket);
    pthread_mutex_lock(&links->sending);
    links->sockets[hello.rank].fd = socket;
    pthread_mutex_unlock(&links->sending);
    ++admitted;
  }
  return admitted;
}

int rsm_links_call(const struct rsm_links *links, const union rsm_address *root, int64_t deadline) {
  const struct rsm_hello hello = {
      .protocol = RSM_PROTOCOL, .secret = links->secret, .rank = links->pe, .size = links->n_pes};
  int socket = rsm_greet(root, &hello, deadline);
  if (socket >= 0)
    rsm_keep_alive(socket);
  return socket;
}

static void mind_unlinked(const struct rsm_links *links, struct rsm_init_wait *wait) {
  uint8_t present[RSM_MAX_PES / 8] = {0};
  for (int pe = 0; pe < links->n_pes; ++pe)
    if (pe == links->pe || links->sockets[pe].fd >= 0)
      rsm_add_pe(present, pe);
  rsm_mind_late_pes(wait, links->n_pes, present);
}

static rsm_status admit_all(struct rsm_links *links, struct rsm_listener *listener,
                            int64_t patience_ms, const struct rsm_config *config,
                            const char *call_name) {
  struct rsm_init_wait wait = rsm_begin_init_wait(config, rsm_now_ms() + patience_ms, call_name);
  for (int linked = 1; linked < links->n_pes;) {
    mind_unlinked(links, &wait);
    rsm_listener_wait(listener, RSM_INIT_TICK_MS);
    int admitted = rsm_links_admit(links, listener);
    linked += admitted;
    if (admitted > 0)
      wait.deadline = rsm_now_ms() + patience_ms;
    if (rsm_now_ms() <= wait.deadline)
      continue;
    int missing = 1;
    while (links->sockets[missing].fd >= 0)
      ++missing;
    rsm_links_report_loss(links, missing);
    return RSM_REFUSE(call_name,
                      "timed out waiting for PE %d to connect. Look at its output, and check "
                      "ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME and `ulimit -n`.",
                      missing);
  }
  return RSM_OK;
}

static rsm_status call_hub(struct rsm_links *links, const union rsm_address *root, int64_t deadline,
                           const char *call_name) {
  if (root->any.sa_family == AF_UNSPEC)
    return RSM_REFUSE(call_name, "PE 0 could not open the job's port; its message says why.");
  struct rsm_text address = rsm_address_text(root);
  links->sockets[links->root].fd = rsm_links_call(links, root, deadline);
  return links->sockets[links->root].fd >= 0
             ? RSM_OK
             : RSM_REFUSE(call_name,
                          "cannot reach PE 0 at %s: %m. Unless it has ended, set "
                          "ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME to an interface that all hosts share.",
                          address.text);
}

static rsm_status open_port(struct rsm_listener **listener, const struct rsm_rendezvous *rendezvous,
                            const struct rsm_config *config, union rsm_address *address,
                            const char *call_name) {
  if (!rsm_has_files_for(rendezvous->n_pes))
    return RSM_REFUSE(
        call_name,
        "PE 0 keeps a connection to each of the %d PEs, but may not open that many files. "
        "Raise `ulimit -n` to %d.",
        rendezvous->n_pes, rsm_files_for(rendezvous->n_pes));
  RSM_TRY(rsm_choose_address(config, rendezvous->one_node, address, call_name));
  return rsm_listener_open(listener, address, call_name);
}

rsm_status rsm_links_open(struct rsm_links *links, const struct rsm_rendezvous *rendezvous,
                          const struct rsm_config *config, const char *call_name) {
  *links = (struct rsm_links){.pe = rendezvous->pe,
                              .n_pes = rendezvous->n_pes,
                              .lost = -1,
                              .sending = PTHREAD_MUTEX_INITIALIZER};
  links->sockets = rsm_allocate((size_t)links->n_pes, sizeof *links->sockets);
  for (int pe = 0; pe < links->n_pes; ++pe)
    links->sockets[pe] = (struct pollfd){.fd = -1, .events = POLLIN};
  rsm_allow_files(links->n_pes);

  struct rsm_ticket root = {.secret = rsm_new_secret()};
  bool listens = links->pe == links->root && links->n_pes > 1;
  struct rsm_listener *listener = NULL;
  if (!listens || open_port(&listener, rendezvous, config, &root.address, call_name) != RSM_OK)
    root.address.any.sa_family = AF_UNSPEC;

  rsm_status status =
      rendezvous->share ? rendezvous->share(rendezvous, config, &root, call_name) : RSM_OK;
  links->secret = root.secret;
  int64_t patience_ms = config->bootstrap_timeout_ms.value;
  if (status == RSM_OK && listens)
    status = listener
                 ? admit_all(links, listener, rendezvous->waits_for_all ? SILENCE_MS : patience_ms,
                             config, call_name)
                 : RSM_FAILED;
  if (status == RSM_OK && links->pe != links->root)
    status = call_hub(links, &root.address, rsm_now_ms() + patience_ms, call_name);
  if (listener)
    rsm_listener_close(listener);
  if (status != RSM_OK)
    rsm_links_close(links);
  return status;
}

void rsm_links_cut(struct rsm_links *links) {
  for (int pe = 0; pe < links->n_pes; ++pe) {
    if (links->sockets[pe].fd >= 0)
      close(links->sockets[pe].fd);
    links->sockets[pe].fd = -1;
  }
}

void rsm_links_close(struct rsm_links *links) {
  if (links->listener)
    rsm_listener_close(links->listener);
  rsm_links_cut(links);
  free(links->sockets);
  links->sockets = NULL;
}
