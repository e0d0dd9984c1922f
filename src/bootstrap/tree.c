/* The tree down which a large job's gathers are answered, so that no PE sends the records of all
 * PEs to more than RSM_TREE_FANOUT others. */
#include <unistd.h>

#include "base/abort.h"
#include "base/system.h"
#include "bootstrap/init_wait.h"
#include "bootstrap/links.h"

int rsm_links_connect_to_peer(const struct rsm_links *links, int pe,
                              const union rsm_address *address, const char *call_name) {
  const int socket = rsm_links_connect(links, address, rsm_now_ms() + RSM_PEER_SILENCE_MS);
  if (socket < 0)
    rsm_log(RSM_ERROR, call_name,
            "cannot reach PE %d at %s: %m. In a job of more than %d PEs, the nodes must reach each "
            "other on the interface by which they reach PE 0.",
            pe, rsm_address_text(address).text, RSM_TREE_FANOUT + 1);
  return socket;
}

int rsm_links_accept_peer(const struct rsm_links *links, struct rsm_listener *listener, int *pe) {
  /* The root sends nothing now, unless it has lost a PE. */
  for (const int64_t deadline = rsm_now_ms() + RSM_PEER_SILENCE_MS;
       rsm_now_ms() <= deadline && !rsm_is_aborted() &&
       poll(&links->sockets[links->root], 1, 0) <= 0;) {
    struct rsm_hello hello;
    const int socket = rsm_listener_take(listener, &hello);
    if (socket < 0) {
      rsm_listener_wait(listener, RSM_INIT_TICK_MS);
    } else if (rsm_same_secret(&hello.secret, &links->secret) && hello.rank >= 0 &&
               hello.rank < links->n_pes) {
      *pe = hello.rank;
      return socket;
    } else {
      close(socket);
    }
  }
  return -1;
}

static rsm_status accept_children(struct rsm_links *links, struct rsm_listener *listener,
                                  const char *call_name) {
  for (int accepted = 0; accepted < links->child_count;) {
    int pe = 0;
    const int socket = rsm_links_accept_peer(links, listener, &pe);
    if (socket < 0)
      return RSM_REFUSE(call_name,
                        "one of the PEs from %d to %d has not connected to this PE. Look at their "
                        "output.",
                        links->first_child, links->first_child + links->child_count - 1);
    const int child = pe - links->first_child;
    if (child >= 0 && child < links->child_count && links->children[child] < 0) {
      links->children[child] = socket;
      ++accepted;
    } else {
      close(socket);
    }
  }
  return RSM_OK;
}

rsm_status rsm_tree_open(struct rsm_links *links, const struct rsm_config *config,
                         const char *call_name) {
  if (rsm_tree_parent(links->n_pes - 1) == 0)
    return RSM_OK;
  links->has_tree = true;
  links->parent = -1;
  links->first_child = links->pe * RSM_TREE_FANOUT + 1;
  while (links->pe != links->root && links->child_count < RSM_TREE_FANOUT &&
         links->first_child + links->child_count < links->n_pes)
    links->children[links->child_count++] = -1;

  union rsm_address address = {0};
  struct rsm_listener *listener = NULL;
  if (links->child_count > 0) {
    (void)rsm_own_address(links->sockets[links->root].fd, &address); /* Else listening fails. */
    RSM_TRY(rsm_listener_open(&listener, &address, call_name));
  }
  rsm_status status = rsm_links_hand_down(links, &address, sizeof address, config, call_name);
  if (status == RSM_OK && rsm_tree_parent(links->pe) != links->root) {
    links->parent =
        rsm_links_connect_to_peer(links, rsm_tree_parent(links->pe), &address, call_name);
    status = links->parent >= 0 ? RSM_OK : RSM_FAILED;
  }
  if (status == RSM_OK && listener)
    status = accept_children(links, listener, call_name);
  if (listener)
    rsm_listener_close(listener);
  return status;
}

void rsm_tree_close(struct rsm_links *links) {
  if (links->has_tree && links->parent >= 0)
    close(links->parent);
  while (links->child_count > 0)
    if (links->children[--links->child_count] >= 0)
      close(links->children[links->child_count]);
  links->has_tree = false;
}
