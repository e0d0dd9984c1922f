/* The exchanges of start-up, which go through the root. That is always PE 0 here. Records travel
 * without their trailing zeros, which are most of an address or a reason. */
#include <stdlib.h>
#include <string.h>

#include "base/abort.h"
#include "base/system.h"
#include "bootstrap/init_wait.h"
#include "bootstrap/links.h"

enum {
  /* Each gather waits this much longer than ROCSHMEM_BOOTSTRAP_TIMEOUT. PEs set their devices up
   * before it, and a short time-out must not cut that off. */
  SETUP_MS = 120000,
  /* Only the root can say who is late, so the others wait this much longer than it does. */
  GRACE_MS = 1000,
};

/* The head of the root's answer. Its records, of `width` bytes each, follow. */
struct answer {
  int32_t lost; /* a PE, or -1 */
  uint32_t width;
};

static uint32_t used_bytes(const char *record, size_t bytes) {
  while (bytes > 0 && record[bytes - 1] == 0)
    --bytes;
  return (uint32_t)bytes;
}

void rsm_links_report_loss(struct rsm_links *links, int pe) {
  const struct answer answer = {links->lost = rsm_is_aborted() ? links->pe : pe, 0};
  for (int other = 0; other < links->n_pes; ++other)
    if (links->sockets[other].fd >= 0)
      rsm_send(links->sockets[other].fd, &answer, sizeof answer, rsm_now_ms());
}

static bool receive_record(int socket, char *record, size_t bytes, int64_t deadline) {
  uint32_t width = 0;
  return rsm_receive(socket, &width, sizeof width, deadline) && width <= bytes &&
         rsm_receive(socket, memset(record, 0, bytes), width, deadline);
}

/* On the root, receives every other PE's record into `all`, or sets links->lost. A PE that has sent
 * its record sends nothing more until it is answered, so any event on its link is a hang-up. */
static void collect(struct rsm_links *links, char *all, size_t bytes, struct rsm_init_wait wait) {
  wait.n_pes = links->n_pes;
  rsm_add_pe(wait.arrived, links->root);
  int late = links->n_pes - 1;
  int lost = -1;
  while (late > 0 && lost < 0) {
    rsm_init_wait_check(&wait);
    const bool is_past_deadline = rsm_now_ms() > wait.deadline;
    poll(links->sockets, (nfds_t)links->n_pes, RSM_INIT_TICK_MS);
    for (int pe = 1; pe < links->n_pes && lost < 0; ++pe) {
      struct pollfd *link = &links->sockets[pe];
      const bool is_late = !rsm_has_pe(wait.arrived, pe);
      if (link->revents && is_late &&
          receive_record(link->fd, all + (size_t)pe * bytes, bytes, wait.deadline)) {
        rsm_add_pe(wait.arrived, pe);
        --late;
      } else if (link->revents || (is_late && is_past_deadline)) {
        lost = pe;
      }
      link->revents = 0; /* rsm_links_listen would take a stale event for a notice. */
    }
  }
  if (lost < 0)
    return;
  rsm_links_report_loss(links, lost);
  /* After a long wait, the lost PE may only have been the first to give up on a late one. */
  if (wait.has_warned && late > 0)
    rsm_init_wait_report(&wait, RSM_ERROR);
}

static uint32_t widest_record(const struct rsm_links *links, const char *all, size_t bytes) {
  uint32_t widest = 0;
  for (size_t pe = 0; pe < (size_t)links->n_pes; ++pe) {
    const uint32_t width = used_bytes(all + pe * bytes, bytes);
    widest = width > widest ? width : widest;
  }
  return widest;
}

static void copy_records(size_t count, char *to, size_t to_pitch, const char *from,
                         size_t from_pitch, size_t width) {
  for (size_t i = 0; i < count; ++i)
    memcpy(to + i * to_pitch, from + i * from_pitch, width);
}

/* Packs `count` records, whose `width` may be 0, behind the head of an answer. */
static struct answer *make_answer(size_t count, const char *records, size_t pitch, uint32_t width) {
  struct answer *answer = rsm_allocate(1, sizeof *answer + count * width);
  *answer = (struct answer){-1, width};
  copy_records(count, (char *)(answer + 1), width, records, pitch, width);
  return answer;
}

/* A failed send is not reported: the next exchange, or the watchdog, finds that PE lost. */
static void send_answer(const struct rsm_links *links, int pe, const struct answer *answer,
                        size_t count, int64_t deadline) {
  rsm_send(links->sockets[pe].fd, answer, sizeof *answer + count * answer->width, deadline);
}

/* Where a PE wants the records of an answer. */
struct records {
  char *start;
  size_t count, bytes;
  bool come_down_tree;
};

/* Sends `own`, and takes the answer. */
static void exchange_with_root(struct rsm_links *links, const char *own, size_t own_bytes,
                               struct records wanted, struct rsm_init_wait wait) {
  const int socket = links->sockets[links->root].fd;
  const uint32_t width = used_bytes(own, own_bytes);
  /* Read the answer even if a send fails: the root may have named a lost PE before it closed. */
  if (rsm_send(socket, &width, sizeof width, wait.deadline))
    rsm_send(socket, own, width, wait.deadline);
  wait.deadline += GRACE_MS;
  rsm_init_wait_poll(&wait, socket,
                     "PE 0, which names those that are late unless it is late itself");
  struct answer answer;
  if (!rsm_receive(socket, &answer, sizeof answer, wait.deadline) || answer.width > wanted.bytes ||
      answer.lost >= links->n_pes)
    answer = (struct answer){links->root, 0};
  const bool has_parent = wanted.come_down_tree && links->parent >= 0;
  const size_t packed_bytes = wanted.count * answer.width;
  char *packed = rsm_allocate(packed_bytes + 1, 1);
  if (has_parent && packed_bytes > 0)
    rsm_init_wait_poll(&wait, links->parent, "the PE that passes on PE 0's answers");
  const int sender = has_parent ? rsm_tree_parent(links->pe) : links->root;
  const bool is_complete =
      rsm_receive(has_parent ? links->parent : socket, packed, packed_bytes, wait.deadline);
  links->lost = is_complete ? answer.lost : sender;
  if (links->lost < 0) {
    for (int child = 0; wanted.come_down_tree && child < links->child_count; ++child)
      rsm_send(links->children[child], packed, packed_bytes, wait.deadline);
    memset(wanted.start, 0, wanted.count * wanted.bytes);
    copy_records(wanted.count, wanted.start, wanted.bytes, packed, answer.width, answer.width);
  }
  free(packed);
}

static struct rsm_init_wait begin_wait(const struct rsm_config *config, const char *call_name) {
  return rsm_init_wait_begin(config, rsm_now_ms() + SETUP_MS + config->bootstrap_timeout_ms.value,
                             call_name);
}

static rsm_status explain_loss(const struct rsm_links *links, const char *call_name) {
  return links->lost < 0 ? RSM_OK
                         : RSM_REFUSE(call_name,
                                      "PE %d ended or stopped answering during start-up. Look at "
                                      "its output for the cause.",
                                      links->lost);
}

rsm_status rsm_links_gather(struct rsm_links *links, void *all, size_t bytes,
                            const struct rsm_config *config, const char *call_name) {
  if (links->lost >= 0)
    return RSM_FAILED;
  const struct rsm_init_wait wait = begin_wait(config, call_name);
  const size_t n_pes = (size_t)links->n_pes;
  if (links->pe != links->root) {
    exchange_with_root(links, (char *)all + (size_t)links->pe * bytes, bytes,
                       (struct records){all, n_pes, bytes, links->has_tree}, wait);
    return explain_loss(links, call_name);
  }
  collect(links, all, bytes, wait);
  if (links->lost >= 0)
    return explain_loss(links, call_name);
  struct answer *answer = make_answer(n_pes, all, bytes, widest_record(links, all, bytes));
  /* The leaves come first, so that each is ready when its parent sends. */
  for (int pe = links->n_pes - 1; pe > 0; --pe)
    send_answer(links, pe, answer, links->has_tree && rsm_tree_parent(pe) != 0 ? 0 : n_pes,
                wait.deadline);
  free(answer);
  return RSM_OK;
}

rsm_status rsm_links_hand_down(struct rsm_links *links, void *record, size_t bytes,
                               const struct rsm_config *config, const char *call_name) {
  const struct rsm_init_wait wait = begin_wait(config, call_name);
  if (links->pe != links->root) {
    exchange_with_root(links, record, bytes, (struct records){record, 1, bytes, false}, wait);
    return explain_loss(links, call_name);
  }
  char *all = rsm_allocate((size_t)links->n_pes, bytes);
  collect(links, memcpy(all, record, bytes), bytes, wait);
  for (int pe = 1; pe < links->n_pes && links->lost < 0; ++pe) {
    struct answer *answer =
        make_answer(1, all + (size_t)rsm_tree_parent(pe) * bytes, bytes, (uint32_t)bytes);
    send_answer(links, pe, answer, 1, wait.deadline);
    free(answer);
  }
  free(all);
  return explain_loss(links, call_name);
}
