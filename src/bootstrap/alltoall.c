/* The alltoall of start-up. A small job gathers every PE's whole table. A large one takes Bruck's
 * algorithm, so that no PE handles the records of all pairs.
 *
 * There a record's index is how far ahead of its sender its receiver is. In round r, each PE
 * passes the records whose index has bit r to the PE that is 2^r ahead. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"
#include "bootstrap/links.h"

struct rounds {
  const struct rsm_links *links;
  const char *call_name;
  struct rsm_listener *listener;
  union rsm_address *addresses; /* of all PEs' listeners */
  int *callers;                 /* by PE: a socket that came before its round, or -1 */
  char *records;
  size_t bytes; /* of a record */
};

/* Copies a round's records to or from `message`, and gives its length. */
static size_t copy_round(const struct rounds *rounds, int distance, char *message, bool packs) {
  size_t length = 0;
  for (int index = distance; index < rounds->links->n_pes; index = (index + 1) | distance) {
    char *const record = rounds->records + (size_t)index * rounds->bytes;
    memcpy(packs ? message + length : record, packs ? record : message + length, rounds->bytes);
    length += rounds->bytes;
  }
  return length;
}

static rsm_status send_to(const struct rounds *rounds, int pe, const char *message, size_t length) {
  const int socket =
      rsm_links_connect_to_peer(rounds->links, pe, &rounds->addresses[pe], rounds->call_name);
  if (socket < 0)
    return RSM_FAILED;
  /* If this fails, the receiver says so. */
  rsm_send(socket, message, length, rsm_now_ms() + RSM_PEER_SILENCE_MS);
  close(socket);
  return RSM_OK;
}

static rsm_status receive_from(const struct rounds *rounds, int pe, char *message, size_t length) {
  int caller = 0;
  for (int socket; rounds->callers[pe] < 0 &&
                   (socket = rsm_links_accept_peer(rounds->links, rounds->listener, &caller)) >= 0;)
    if (rounds->callers[caller] < 0)
      rounds->callers[caller] = socket;
    else
      close(socket);
  if (rounds->callers[pe] < 0 ||
      !rsm_receive(rounds->callers[pe], message, length, rsm_now_ms() + RSM_PEER_SILENCE_MS))
    return RSM_REFUSE(rounds->call_name, "PE %d has not connected to this PE. Look at its output.",
                      pe);
  close(rounds->callers[pe]);
  rounds->callers[pe] = -1;
  return RSM_OK;
}

static rsm_status make_round(const struct rounds *rounds, int distance, char *outgoing,
                             char *incoming) {
  const int pe = rounds->links->pe;
  const int n_pes = rounds->links->n_pes;
  const size_t length = copy_round(rounds, distance, outgoing, true);
  /* A send may wait for its receiver, so each ring of senders needs one that receives first. */
  const bool wraps = pe + distance >= n_pes;
  if (!wraps)
    RSM_TRY(send_to(rounds, pe + distance, outgoing, length));
  RSM_TRY(receive_from(rounds, (pe + n_pes - distance) % n_pes, incoming, length));
  copy_round(rounds, distance, incoming, false);
  return wraps ? send_to(rounds, pe + distance - n_pes, outgoing, length) : RSM_OK;
}

static rsm_status in_rounds(struct rsm_links *links, const char *out, char *in, size_t bytes,
                            const struct rsm_config *config, const char *call_name) {
  const size_t pe = (size_t)links->pe;
  const size_t n_pes = (size_t)links->n_pes;
  struct rounds rounds = {links,
                          call_name,
                          NULL,
                          rsm_allocate(n_pes, sizeof *rounds.addresses),
                          rsm_allocate(n_pes, sizeof *rounds.callers),
                          rsm_allocate(2 * n_pes, bytes),
                          bytes};
  for (size_t index = 0; index < n_pes; ++index) {
    rounds.callers[index] = -1;
    memcpy(rounds.records + index * bytes, out + (pe + index) % n_pes * bytes, bytes);
  }
  /* If the address is not found, listening fails. */
  (void)rsm_own_address(links->sockets[links->pe == links->root ? 1 : links->root].fd,
                        &rounds.addresses[pe]);
  rsm_status status = rsm_listener_open(&rounds.listener, &rounds.addresses[pe], call_name);
  if (rsm_links_gather(links, rounds.addresses, sizeof *rounds.addresses, config, call_name) !=
      RSM_OK)
    status = RSM_FAILED;
  for (int distance = 1; distance < links->n_pes && status == RSM_OK; distance *= 2)
    status = make_round(&rounds, distance, rounds.records + n_pes * bytes, in);
  for (size_t index = 0; index < n_pes; ++index) {
    memcpy(in + (pe + n_pes - index) % n_pes * bytes, rounds.records + index * bytes, bytes);
    if (rounds.callers[index] >= 0)
      close(rounds.callers[index]);
  }
  if (rounds.listener)
    rsm_listener_close(rounds.listener);
  free(rounds.records);
  free(rounds.callers);
  free(rounds.addresses);
  return status;
}

rsm_status rsm_links_alltoall(struct rsm_links *links, const void *out, void *in, size_t bytes,
                              const struct rsm_config *config, const char *call_name) {
  if (links->has_tree)
    return in_rounds(links, out, in, bytes, config, call_name);
  const size_t table_bytes = (size_t)links->n_pes * bytes;
  char *tables = rsm_allocate((size_t)links->n_pes, table_bytes);
  memcpy(tables + (size_t)links->pe * table_bytes, out, table_bytes);
  const rsm_status status = rsm_links_gather(links, tables, table_bytes, config, call_name);
  for (size_t pe = 0; pe < (size_t)links->n_pes; ++pe)
    memcpy((char *)in + pe * bytes, tables + pe * table_bytes + (size_t)links->pe * bytes, bytes);
  free(tables);
  return status;
}
