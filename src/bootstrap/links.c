/* Opens and closes a job's links. */
#include "bootstrap/links.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "bootstrap/init_wait.h"

/* After a rendezvous that waits for all PEs, they connect at once. If none does for this long, the
 * rest have died. It allows for two lost SYN packets, and tells the survivors within 5 s. */
enum { SILENCE_MS = 4000 };

int rsm_links_count(const struct rsm_links *links) {
  int count = 0;
  for (int pe = 0; pe < links->n_pes; ++pe)
    count += links->sockets[pe].fd >= 0;
  return count;
}

void rsm_links_replace(struct rsm_links *links, int pe, int socket) {
  pthread_mutex_lock(&links->sending);
  if (links->sockets[pe].fd >= 0)
    close(links->sockets[pe].fd);
  links->sockets[pe].fd = socket;
  pthread_mutex_unlock(&links->sending);
}

int rsm_links_accept(struct rsm_links *links, struct rsm_listener *listener) {
  int accepted = 0;
  struct rsm_hello hello;
  for (int socket; (socket = rsm_listener_take(listener, &hello)) >= 0; ++accepted) {
    if (!rsm_same_secret(&hello.secret, &links->secret) || hello.rank < 0 ||
        hello.rank >= links->n_pes || hello.rank == links->pe ||
        links->sockets[hello.rank].fd >= 0) {
      close(socket);
      break; /* A stream of bad hellos must not keep the caller from its deadline. */
    }
    rsm_keep_alive(socket);
    rsm_links_replace(links, hello.rank, socket);
  }
  return accepted;
}

int rsm_links_connect(const struct rsm_links *links, const union rsm_address *root,
                      int64_t deadline) {
  const struct rsm_hello hello = {
      .protocol = RSM_PROTOCOL, .secret = links->secret, .rank = links->pe, .size = links->n_pes};
  int socket = rsm_connect_with_hello(root, &hello, deadline);
  if (socket >= 0)
    rsm_keep_alive(socket);
  return socket;
}

/* Fails if no PE connects for `timeout_ms`. */
static rsm_status accept_all(struct rsm_links *links, struct rsm_listener *listener,
                             int64_t timeout_ms, const struct rsm_config *config,
                             const char *call_name) {
  struct rsm_init_wait wait = rsm_init_wait_begin(config, rsm_now_ms() + timeout_ms, call_name);
  wait.n_pes = links->n_pes;
  for (int linked = 1; linked < links->n_pes;) {
    for (int pe = 0; pe < links->n_pes; ++pe)
      if (pe == links->pe || links->sockets[pe].fd >= 0)
        rsm_add_pe(wait.arrived, pe);
    rsm_init_wait_check(&wait);
    rsm_listener_wait(listener, RSM_INIT_TICK_MS);
    int accepted = rsm_links_accept(links, listener);
    linked += accepted;
    if (accepted > 0)
      wait.deadline = rsm_now_ms() + timeout_ms;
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

static rsm_status connect_to_root(struct rsm_links *links, const union rsm_address *root,
                                  int64_t deadline, const char *call_name) {
  if (root->any.sa_family == AF_UNSPEC)
    return RSM_REFUSE(call_name, "PE 0 could not open the job's port; its message says why.");
  links->sockets[links->root].fd = rsm_links_connect(links, root, deadline);
  return links->sockets[links->root].fd >= 0
             ? RSM_OK
             : RSM_REFUSE(call_name,
                          "cannot reach PE 0 at %s: %m. Unless it has ended, set "
                          "ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME to an interface that all nodes share.",
                          rsm_address_text(root).text);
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

  struct rsm_contact root = {.secret = rsm_new_secret()};
  bool listens = links->pe == links->root && links->n_pes > 1;
  struct rsm_listener *listener = NULL;
  /* A root that cannot listen still shares its contact, so that the other PEs fail too. */
  if (!listens || open_port(&listener, rendezvous, config, &root.address, call_name) != RSM_OK)
    root.address.any.sa_family = AF_UNSPEC;

  rsm_status status =
      rendezvous->share ? rendezvous->share(rendezvous, config, &root, call_name) : RSM_OK;
  links->secret = root.secret;
  int64_t timeout_ms = config->bootstrap_timeout_ms.value;
  if (status == RSM_OK && listens)
    status = listener
                 ? accept_all(links, listener, rendezvous->waits_for_all ? SILENCE_MS : timeout_ms,
                              config, call_name)
                 : RSM_FAILED;
  if (status == RSM_OK && links->pe != links->root)
    status = connect_to_root(links, &root.address, rsm_now_ms() + timeout_ms, call_name);
  if (listener)
    rsm_listener_close(listener);
  if (status == RSM_OK)
    status = rsm_tree_open(links, config, call_name);
  if (status != RSM_OK)
    rsm_links_close(links);
  return status;
}

void rsm_links_close_sockets(struct rsm_links *links) {
  rsm_tree_close(links);
  for (int pe = 0; pe < links->n_pes; ++pe) {
    if (links->sockets[pe].fd >= 0)
      close(links->sockets[pe].fd);
    links->sockets[pe].fd = -1;
  }
}

void rsm_links_close(struct rsm_links *links) {
  if (links->listener)
    rsm_listener_close(links->listener);
  rsm_links_close_sockets(links);
  free(links->sockets);
  links->sockets = NULL;
}
