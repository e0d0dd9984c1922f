/* Sends, receives and relays notices, and hands the root's role over. */
#include "bootstrap/notices.h"

#include "base/system.h"

enum { NOTICE_MS = 1000, HANDOVER_MS = 2000, HANDOVER_TICK_MS = 2 };

enum { HEAD_BYTES = offsetof(struct rsm_notice, pes) };

/* Most notices are sent without a body, so that thousands fit the socket buffer of a stopped PE. */
static size_t body_bytes(const struct rsm_notice *notice) {
  return notice->kind == RSM_NOTICE_ARRIVAL_SET ? sizeof notice->pes
         : notice->kind == RSM_NOTICE_FAILED    ? sizeof notice->failure
         : notice->kind == RSM_NOTICE_MOVE      ? sizeof notice->address
                                                : 0;
}

static bool receive(const struct rsm_links *links, int from, struct rsm_notice *notice) {
  const int socket = links->sockets[from].fd;
  const int64_t deadline = rsm_now_ms() + NOTICE_MS;
  return rsm_receive(socket, notice, HEAD_BYTES, deadline) && notice->kind >= 0 &&
         notice->kind < RSM_NOTICE_KINDS && notice->pe >= 0 && notice->pe < links->n_pes &&
         rsm_receive(socket, notice->pes, body_bytes(notice), deadline);
}

void rsm_links_send(struct rsm_links *links, int pe, const struct rsm_notice *notice) {
  pthread_mutex_lock(&links->sending);
  if (links->sockets[pe].fd >= 0)
    rsm_send(links->sockets[pe].fd, notice, HEAD_BYTES + body_bytes(notice), rsm_now_ms());
  pthread_mutex_unlock(&links->sending);
}

static void send_to_all(struct rsm_links *links, const struct rsm_notice *notice, int except) {
  for (int pe = 0; pe < links->n_pes; ++pe)
    if (pe != except)
      rsm_links_send(links, pe, notice);
}

void rsm_links_send_to_all(struct rsm_links *links, const struct rsm_notice *notice) {
  send_to_all(links, notice, links->pe);
}

void rsm_links_announce(struct rsm_links *links, int kind, int value) {
  rsm_links_send_to_all(links, &(struct rsm_notice){.kind = kind, .pe = links->pe, .value = value});
}

/* The successor's side of RSM_NOTICE_TAKE_OVER. */
static void take_over(struct rsm_links *links) {
  struct rsm_notice move = {.kind = RSM_NOTICE_MOVE, .pe = links->pe};
  if (links->root == links->pe || !rsm_has_files_for(links->n_pes) ||
      !rsm_own_address(links->sockets[links->root].fd, &move.address) ||
      rsm_listener_open(&links->listener, &move.address, "watchdog") != RSM_OK)
    return;
  links->other_root = links->root;
  links->root = links->pe;
  rsm_links_send(links, links->other_root, &move);
}

static void move_to(struct rsm_links *links, const struct rsm_notice *move) {
  int socket = links->root == move->pe
                   ? -1
                   : rsm_links_connect(links, &move->address, rsm_now_ms() + NOTICE_MS);
  if (socket < 0)
    return;
  rsm_links_announce(links, RSM_NOTICE_MOVED, 0);
  rsm_links_replace(links, move->pe, socket);
  rsm_links_replace(links, links->root, -1);
  links->root = move->pe;
}

/* The successor listens until the old root has gone and every PE that sent MOVED has arrived. */
static void accept_moved_pes(struct rsm_links *links) {
  links->moving -= rsm_links_accept(links, links->listener);
  if (links->sockets[links->other_root].fd < 0 && links->moving <= 0) {
    rsm_listener_close(links->listener);
    links->listener = NULL;
    links->moving = 0;
  }
}

/* Gives a PE whose link has data or has closed, or -1. It uses up one poll's events before it polls
 * again. */
static int next_readable_link(struct rsm_links *links, int milliseconds) {
  const int first = links->pe == links->root ? 0 : links->root;
  const int count = links->pe == links->root ? links->n_pes : 1;
  do {
    for (int pe = first; pe < first + count; ++pe)
      if (links->sockets[pe].revents && links->sockets[pe].fd >= 0) {
        links->sockets[pe].revents = 0;
        return pe;
      }
  } while (poll(links->sockets + first, (nfds_t)count, milliseconds) > 0);
  return -1;
}

bool rsm_links_listen(struct rsm_links *links, int milliseconds, struct rsm_notice *notice) {
  if (links->listener)
    accept_moved_pes(links);
  const int from = next_readable_link(links, links->listener ? HANDOVER_TICK_MS : milliseconds);
  if (from < 0)
    return false;
  if (!receive(links, from, notice))
    *notice = (struct rsm_notice){.kind = RSM_NOTICE_LOST, .pe = from};
  const int kind = notice->kind;
  /* Each of these is the last on its link. Close it, so that its end is not taken for a death. */
  if (notice->pe == from &&
      (kind == RSM_NOTICE_LOST || kind == RSM_NOTICE_LEFT || kind == RSM_NOTICE_MOVED))
    rsm_links_replace(links, from, -1);
  if (kind <= RSM_NOTICE_MOVE)
    send_to_all(links, notice, from);
  if (kind == RSM_NOTICE_TAKE_OVER)
    take_over(links);
  else if (kind == RSM_NOTICE_MOVE && links->root == links->pe)
    links->other_root = notice->pe;
  else if (kind == RSM_NOTICE_MOVE)
    move_to(links, notice);
  else if (kind == RSM_NOTICE_MOVED && links->listener)
    ++links->moving;
  else if (kind == RSM_NOTICE_MOVED)
    rsm_links_send(links, links->other_root, notice);
  return true;
}

void rsm_links_leave(struct rsm_links *links) {
  const int64_t deadline = rsm_now_ms() + HANDOVER_MS;
  int successor = -1;
  while ((links->listener || rsm_links_count(links) > 1) && rsm_now_ms() < deadline) {
    /* A successor that leaves first finishes taking over. If the chosen PE goes, choose another. */
    if (!links->listener && (successor < 0 || links->sockets[successor].fd < 0)) {
      successor = links->n_pes - 1;
      while (links->sockets[successor].fd < 0)
        --successor;
      rsm_links_send(links, successor,
                     &(struct rsm_notice){.kind = RSM_NOTICE_TAKE_OVER, .pe = links->pe});
    }
    struct rsm_notice notice;
    rsm_links_listen(links, HANDOVER_TICK_MS, &notice);
  }
  rsm_links_announce(links, RSM_NOTICE_LEFT, 0);
}
