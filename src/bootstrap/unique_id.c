/* Both sides of a unique id's rendezvous: the server in the id's maker, and then the PEs' side. */
#include "bootstrap/unique_id.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "bootstrap/init_wait.h"

enum {
  TICK_MS = 100,
  LATECOMER_MS = 2000, /* For this long after a conflict, PEs that arrive are told of it. */
  GRACE_MS = 1000,     /* Only the maker can say who is missing, so a PE waits this much longer. */
  MOST_UNUSED_IDS = 4096,
};

/* The state of one id. An attempt lasts from the first PE's hello to the result. If it fails, the
 * id can be tried again. */
struct rendezvous {
  struct rsm_secret secret;
  uint64_t group;
  int size, first_rank; /* from the attempt's first hello */
  int arrived;
  int *sockets;     /* by rank, and -1 until it arrives; null between attempts */
  int64_t deadline; /* the earliest of the PEs' deadlines */
  struct rsm_contact root;
  /* PEs that arrive just after an attempt has failed get its result, and do not wait in vain. */
  struct rsm_rendezvous_result failure;
  int latecomers; /* how many may still get it */
  int64_t latecomers_until;
  struct rendezvous *next;
};

static struct {
  pthread_mutex_t lock;
  struct rsm_listener *listener; /* null while no thread serves */
  union rsm_address address;
  struct rendezvous *unused_ids; /* newest first */
  unsigned meeting_point_holds;
  struct rsm_secret meeting_point;
} server = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* A null `result` closes the socket without an answer. */
static void answer_and_close(int socket, const struct rsm_rendezvous_result *result) {
  if (result)
    rsm_send(socket, result, sizeof *result, rsm_now_ms());
  close(socket);
}

static void end_attempt(struct rendezvous *rendezvous, const struct rsm_rendezvous_result *result) {
  for (int rank = 0; rendezvous->sockets && rank < rendezvous->size; ++rank)
    if (rendezvous->sockets[rank] >= 0)
      answer_and_close(rendezvous->sockets[rank], result);
  free(rendezvous->sockets);
  rendezvous->sockets = NULL;
  rendezvous->arrived = 0;
}

static void retire_id(struct rendezvous **entry, const struct rsm_rendezvous_result *result) {
  struct rendezvous *rendezvous = *entry;
  *entry = rendezvous->next;
  end_attempt(rendezvous, result);
  free(rendezvous);
}

/* A PE sends nothing after its hello, so any event on its socket means that it has gone. */
static bool has_died(const struct rendezvous *rendezvous, int rank) {
  char byte;
  return rendezvous->sockets[rank] >= 0 &&
         (recv(rendezvous->sockets[rank], &byte, 1, MSG_PEEK) >= 0 || errno != EAGAIN);
}

static void begin_attempt(struct rendezvous *rendezvous, const struct rsm_hello *hello) {
  rendezvous->size = hello->size;
  rendezvous->first_rank = hello->rank;
  rendezvous->deadline = INT64_MAX;
  rendezvous->sockets = rsm_allocate((size_t)hello->size, sizeof *rendezvous->sockets);
  for (int rank = 0; rank < hello->size; ++rank)
    rendezvous->sockets[rank] = -1;
}

static void fail_attempt(struct rendezvous *rendezvous, struct rsm_rendezvous_result failure,
                         int latecomers, int64_t until) {
  rendezvous->failure = failure;
  rendezvous->latecomers = latecomers;
  rendezvous->latecomers_until = until;
  end_attempt(rendezvous, &failure);
}

static void fail_by_conflict(struct rendezvous *rendezvous, int socket,
                             const struct rsm_hello *hello) {
  const struct rsm_rendezvous_result failure = {
      .outcome = hello->size == rendezvous->size ? RSM_SAME_RANK : RSM_SIZES_DIFFER,
      .rank = hello->rank,
      .size = hello->size,
      .other_rank = rendezvous->first_rank,
      .other_size = rendezvous->size};
  answer_and_close(socket, &failure);
  const int size = hello->size > rendezvous->size ? hello->size : rendezvous->size;
  fail_attempt(rendezvous, failure, size - rendezvous->arrived - 1, rsm_now_ms() + LATECOMER_MS);
}

static void fail_if_any_died(struct rendezvous *rendezvous) {
  for (int rank = 0; rendezvous->sockets && rank < rendezvous->size; ++rank)
    if (has_died(rendezvous, rank))
      fail_attempt(rendezvous, (struct rsm_rendezvous_result){.outcome = RSM_PE_DIED, .rank = rank},
                   rendezvous->size - rendezvous->arrived, rendezvous->deadline);
}

static void add_pe(struct rendezvous **entry, int socket, const struct rsm_hello *hello) {
  struct rendezvous *rendezvous = *entry;
  if (!hello->is_retry && rendezvous->latecomers > 0 &&
      rsm_now_ms() < rendezvous->latecomers_until) {
    --rendezvous->latecomers;
    answer_and_close(socket, &rendezvous->failure);
    return;
  }
  rsm_allow_files(hello->size);
  if (!rsm_has_files_for(hello->size)) {
    answer_and_close(socket, &(struct rsm_rendezvous_result){.outcome = RSM_TOO_FEW_FILES});
    return;
  }
  if (!rendezvous->sockets)
    begin_attempt(rendezvous, hello);
  /* A PE that has given up on a slow maker may try again. */
  if (hello->size == rendezvous->size && has_died(rendezvous, hello->rank)) {
    close(rendezvous->sockets[hello->rank]);
    rendezvous->sockets[hello->rank] = -1;
    --rendezvous->arrived;
  }
  if (hello->size != rendezvous->size || rendezvous->sockets[hello->rank] >= 0) {
    fail_by_conflict(rendezvous, socket, hello);
    return;
  }

  rendezvous->sockets[hello->rank] = socket;
  if (hello->rank == 0)
    rendezvous->root = hello->root;
  int64_t deadline = rsm_now_ms() + hello->timeout_ms;
  rendezvous->deadline = deadline < rendezvous->deadline ? deadline : rendezvous->deadline;
  if (++rendezvous->arrived == rendezvous->size)
    fail_if_any_died(rendezvous);
  if (rendezvous->arrived == rendezvous->size)
    retire_id(entry,
              &(struct rsm_rendezvous_result){.outcome = RSM_ALL_JOINED, .root = rendezvous->root});
}

/* Some clients make an id on every rank and use only one, so unused ids need a limit. */
static void retire_oldest_past_limit(void) {
  struct rendezvous **entry = &server.unused_ids;
  for (int count = 0; *entry && count < MOST_UNUSED_IDS; ++count)
    entry = &(*entry)->next;
  if (*entry)
    retire_id(entry, &(struct rsm_rendezvous_result){.outcome = RSM_UNKNOWN_ID});
}

/* Gives the new id's entry. */
static struct rendezvous **add_id(struct rsm_secret secret, uint64_t group) {
  struct rendezvous *rendezvous = rsm_allocate(1, sizeof *rendezvous);
  *rendezvous = (struct rendezvous){.secret = secret, .group = group, .next = server.unused_ids};
  server.unused_ids = rendezvous;
  retire_oldest_past_limit();
  return &server.unused_ids;
}

static void handle_hello(int socket, const struct rsm_hello *hello) {
  struct rendezvous **entry = &server.unused_ids;
  while (*entry &&
         !(rsm_same_secret(&(*entry)->secret, &hello->secret) && (*entry)->group == hello->group))
    entry = &(*entry)->next;
  if (!*entry && server.meeting_point_holds > 0 &&
      rsm_same_secret(&server.meeting_point, &hello->secret))
    entry = add_id(hello->secret, hello->group);
  if (*entry && hello->size <= RSM_MAX_PES && hello->rank >= 0 && hello->rank < hello->size)
    add_pe(entry, socket, hello);
  else
    answer_and_close(socket, &(struct rsm_rendezvous_result){.outcome = RSM_UNKNOWN_ID});
}

static void fail_if_late(struct rendezvous *rendezvous) {
  if (!rendezvous->sockets || rsm_now_ms() < rendezvous->deadline)
    return;
  struct rsm_rendezvous_result result = {.outcome = RSM_PES_MISSING, .size = rendezvous->size};
  for (int rank = 0; rank < rendezvous->size; ++rank)
    if (rendezvous->sockets[rank] < 0 && result.missing++ < RSM_LISTED_MISSING_PES)
      result.missing_pes[result.missing - 1] = rank;
  end_attempt(rendezvous, &result);
}

static void *serve(void *listener) {
  int64_t next_check = 0;
  for (bool open = true; open;) {
    rsm_listener_wait(listener, TICK_MS);
    pthread_mutex_lock(&server.lock);
    struct rsm_hello hello;
    int socket = rsm_listener_take(listener, &hello);
    if (socket >= 0)
      handle_hello(socket, &hello);
    if (rsm_now_ms() >= next_check) {
      for (struct rendezvous *rendezvous = server.unused_ids; rendezvous;
           rendezvous = rendezvous->next) {
        fail_if_any_died(rendezvous);
        fail_if_late(rendezvous);
      }
      next_check = rsm_now_ms() + TICK_MS;
    }
    open = server.unused_ids || server.meeting_point_holds > 0;
    if (!open) {
      rsm_listener_close(listener);
      server.listener = NULL;
    }
    pthread_mutex_unlock(&server.lock);
  }
  return NULL;
}

static void lock_server(void) { pthread_mutex_lock(&server.lock); }

static void unlock_server(void) { pthread_mutex_unlock(&server.lock); }

/* The ids stay with the parent. If a forked child kept their sockets open, the PEs would not notice
 * the parent's death. */
static void close_server_in_child(void) {
  while (server.unused_ids)
    retire_id(&server.unused_ids, NULL);
  if (server.listener)
    rsm_listener_close(server.listener);
  server.listener = NULL;
  server.meeting_point_holds = 0;
  unlock_server();
}

static void watch_forks(void) { pthread_atfork(lock_server, unlock_server, close_server_in_child); }

static rsm_status start_server(union rsm_address address, const char *call_name) {
  struct rsm_listener *listener;
  RSM_TRY(rsm_listener_open(&listener, &address, call_name));
  if (!rsm_start_thread(NULL, serve, listener, "rocshmem-id")) {
    rsm_listener_close(listener);
    return RSM_REFUSE(call_name, "cannot start the unique id's thread. Raise `ulimit -u`.");
  }
  server.listener = listener;
  server.address = address;
  return RSM_OK;
}

/* If this succeeds, the server runs and the caller has its lock. */
static rsm_status enter_server(const struct rsm_config *config, const char *call_name) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);
  union rsm_address address;
  RSM_TRY(rsm_choose_address(config, false, &address, call_name));
  lock_server();
  if (server.listener || start_server(address, call_name) == RSM_OK)
    return RSM_OK;
  unlock_server();
  return RSM_FAILED;
}

rsm_status rsm_unique_id_create(const struct rsm_config *config, struct rsm_unique_id *id,
                                const char *call_name) {
  RSM_TRY(enter_server(config, call_name));
  *id = (struct rsm_unique_id){RSM_PROTOCOL, {server.address, rsm_new_secret()}, 0};
  add_id(id->contact.secret, 0);
  unlock_server();
  return RSM_OK;
}

rsm_status rsm_hold_meeting_point(const struct rsm_config *config, struct rsm_unique_id *id,
                                  const char *call_name) {
  RSM_TRY(enter_server(config, call_name));
  if (server.meeting_point_holds++ == 0)
    server.meeting_point = rsm_new_secret();
  *id = (struct rsm_unique_id){RSM_PROTOCOL, {server.address, server.meeting_point}, 0};
  unlock_server();
  return RSM_OK;
}

void rsm_drop_meeting_point(void) {
  lock_server();
  const bool is_last = --server.meeting_point_holds == 0;
  for (struct rendezvous **entry = &server.unused_ids; is_last && *entry;)
    if (rsm_same_secret(&(*entry)->secret, &server.meeting_point))
      retire_id(entry, &(struct rsm_rendezvous_result){.outcome = RSM_UNKNOWN_ID});
    else
      entry = &(*entry)->next;
  unlock_server();
}

static rsm_status explain_missing_pes(const struct rsm_rendezvous_result *result,
                                      const struct rsm_config *config, const char *call_name) {
  struct rsm_text list = {""};
  for (int i = 0; i < result->missing && i < RSM_LISTED_MISSING_PES; ++i)
    rsm_append(&list, "%sPE %d", i ? ", " : "", result->missing_pes[i]);
  return RSM_REFUSE(call_name,
                    "timed out with %d of %d PEs missing: %s%s. Start every PE with the same id, "
                    "or raise ROCSHMEM_BOOTSTRAP_TIMEOUT (now %s).",
                    result->missing, result->size, list.text,
                    result->missing > RSM_LISTED_MISSING_PES ? " and more" : "",
                    config->bootstrap_timeout_ms.text);
}

static rsm_status explain(const struct rsm_rendezvous_result *result, int size,
                          const struct rsm_config *config, const char *call_name) {
  switch (result->outcome) {
  case RSM_ALL_JOINED: return RSM_OK;
  case RSM_SAME_RANK:
    return RSM_REFUSE(
        call_name, "duplicate rank: two processes both gave rank %d. Give each of the %d its own.",
        result->rank, result->size);
  case RSM_SIZES_DIFFER:
    return RSM_REFUSE(
        call_name,
        "the job's sizes differ: rank %d gave nranks %d, and rank %d gave %d. Give all the same.",
        result->other_rank, result->other_size, result->rank, result->size);
  case RSM_PES_MISSING: return explain_missing_pes(result, config, call_name);
  case RSM_PE_DIED:
    return RSM_REFUSE(
        call_name,
        "PE %d has died while it waited for the others. Look at its output for the cause.",
        result->rank);
  case RSM_TOO_FEW_FILES:
    return RSM_REFUSE(call_name,
                      "the unique id's maker needs a connection from each of the %d PEs, but may "
                      "not open that many files. Raise `ulimit -n` there to %d.",
                      size, rsm_files_for(size));
  default:
    return RSM_REFUSE(call_name,
                      "the unique id is wrong or stale: its maker does not know it. An id starts "
                      "one job; make a new one, and send all its 128 bytes to every PE.");
  }
}

rsm_status rsm_unique_id_join(const struct rsm_config *config, const struct rsm_unique_id *id,
                              int rank, int size, struct rsm_contact *root, const char *call_name) {
  static _Thread_local struct rsm_secret last_tried;
  if (id->protocol != RSM_PROTOCOL)
    return RSM_REFUSE(call_name, "the unique id is wrong: this version of the library did not "
                                 "make it. Send all its 128 bytes to every PE.");
  const struct rsm_hello hello = {.protocol = RSM_PROTOCOL,
                                  .secret = id->contact.secret,
                                  .rank = rank,
                                  .size = size,
                                  .timeout_ms = (int32_t)config->bootstrap_timeout_ms.value,
                                  .is_retry = rsm_same_secret(&last_tried, &id->contact.secret),
                                  .root = *root,
                                  .group = id->group};
  last_tried = id->contact.secret;

  int64_t deadline = rsm_now_ms() + hello.timeout_ms;
  struct rsm_rendezvous_result result;
  int socket = rsm_connect_with_hello(&id->contact.address, &hello, deadline);
  struct rsm_init_wait wait = rsm_init_wait_begin(config, deadline + GRACE_MS, call_name);
  bool answered = false;
  if (socket >= 0) {
    rsm_init_wait_poll(&wait, socket, "all PEs to call it with this unique id");
    answered = rsm_receive(socket, &result, sizeof result, wait.deadline);
    rsm_close_keeping_errno(socket);
  }
  if (answered) {
    *root = result.root;
    return explain(&result, size, config, call_name);
  }
  return RSM_REFUSE(call_name,
                    "the unique id's maker (as a rule PE 0) at %s does not answer (%m). The id is "
                    "stale if it has started a job already or its maker has ended: make a new one. "
                    "Otherwise check ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME there.",
                    rsm_address_text(&id->contact.address).text);
}
