/* The tree down which a large job's gathers are answered, so that no PE sends the records of all
 * PEs to more than RSM_TREE_FANOUT others. */
#include <unistd.h>

#include "base/system.h"
#include "bootstrap/init_wait.h"
#include "bootstrap/links.h"

/* The children have their parent's address, and connect at once. If none does for this long, the
 * rest have failed. */
enum { SILENCE_MS = 20000 };

static rsm_status accept_children(struct rsm_links *links, struct rsm_listener *listener,
                                  const char *call_name) {
  int64_t deadline = rsm_now_ms() + SILENCE_MS;
  for (int accepted = 0; accepted < links->child_count;) {
    /* The root sends nothing now, unless it has lost a PE. */
    if (rsm_now_ms() > deadline || poll(&links->sockets[links->root], 1, 0) > 0)
      return RSM_REFUSE(call_name,
                        "one of the PEs from %d to %d has not connected to this PE. Look at their "
                        "output.",
                        links->first_child, links->first_child + links->child_count - 1);
    struct rsm_hello hello;
    const int socket = rsm_listener_take(listener, &hello);
    if (socket < 0) {
      rsm_listener_wait(listener, RSM_INIT_TICK_MS);
    } else if (rsm_same_secret(&hello.secret, &links->secret) && hello.rank >= links->first_child &&
               hello.rank - links->first_child < links->child_count &&
               links->children[hello.rank - links->first_child] < 0) {
      links->children[hello.rank - links->first_child] = socket;
      deadline = rsm_now_ms() + SILENCE_MS;
      ++accepted;
    } else {
      close(socket);
    }
  }
  return RSM_OK;
}

static rsm_status connect_to_parent(struct rsm_links *links, const union rsm_address *address,
                                    const char *call_name) {
  links->parent = rsm_links_connect(links, address, rsm_now_ms() + SILENCE_MS);
  return links->parent >= 0
             ? RSM_OK
             : RSM_REFUSE(call_name,
                          "cannot reach PE %d at %s: %m. In a job of more than %d PEs, the nodes "
                          "must reach each other on the interface by which they reach PE 0.",
                          rsm_tree_parent(links->pe), rsm_address_text(address).text,
                          RSM_TREE_FANOUT + 1);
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
  if (status == RSM_OK && rsm_tree_parent(links->pe) != links->root)
    status = connect_to_parent(links, &address, call_name);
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
