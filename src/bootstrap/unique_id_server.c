/* The side of a meeting that runs in the id's maker. */
#include <errno.h>
#include <rocshmem/detail/base/pes_abi.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/status.h"
#include "base/system.h"
#include "bootstrap/unique_id.h"

enum { TICK_MS = 100, LATECOMER_MS = 2000, MOST_UNUSED_IDS = 4096 };

struct meeting {
  struct rsm_secret secret;
  int size, first_rank, present;
  int *seats; /* each rank's socket, or -1; null until someone comes */
  int64_t deadline;
  struct rsm_ticket root;
  /* PEs that come just after a meeting was spoiled hear why, and do not wait in vain. */
  struct rsm_rendezvous_result spoiled;
  int latecomers;
  int64_t latecomers_until;
  struct meeting *next;
};

static struct {
  pthread_mutex_t lock;
  struct rsm_listener *listener;
  union rsm_address address;
  struct meeting *meetings;
} venue = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void dismiss(int socket, const struct rsm_rendezvous_result *result) {
  if (result)
    rsm_send(socket, result, sizeof *result, rsm_now_ms());
  close(socket);
}

static void adjourn(struct meeting *meeting, const struct rsm_rendezvous_result *result) {
  for (int rank = 0; meeting->seats && rank < meeting->size; ++rank)
    if (meeting->seats[rank] >= 0)
      dismiss(meeting->seats[rank], result);
  free(meeting->seats);
  meeting->seats = NULL;
  meeting->present = 0;
}

static void forget(struct meeting **link, const struct rsm_rendezvous_result *result) {
  struct meeting *meeting = *link;
  *link = meeting->next;
  adjourn(meeting, result);
  free(meeting);
}

/* A PE sends nothing after its greeting, so any news is its end. */
static bool has_died(const struct meeting *meeting, int rank) {
  char byte;
  return meeting->seats[rank] >= 0 &&
         (recv(meeting->seats[rank], &byte, 1, MSG_PEEK) >= 0 || errno != EAGAIN);
}

static void convene(struct meeting *meeting, const struct rsm_hello *hello) {
  meeting->size = hello->size;
  meeting->first_rank = hello->rank;
  meeting->deadline = INT64_MAX;
  meeting->seats = rsm_allocate((size_t)hello->size, sizeof *meeting->seats);
  for (int rank = 0; rank < hello->size; ++rank)
    meeting->seats[rank] = -1;
}

static void spoil(struct meeting *meeting, struct rsm_rendezvous_result why, int latecomers,
                  int64_t until) {
  meeting->spoiled = why;
  meeting->latecomers = latecomers;
  meeting->latecomers_until = until;
  adjourn(meeting, &why);
}

static void spoil_by_conflict(struct meeting *meeting, int socket, const struct rsm_hello *hello) {
  const struct rsm_rendezvous_result why = {
      .outcome = hello->size == meeting->size ? RSM_SAME_RANK : RSM_SIZES_DIFFER,
      .rank = hello->rank,
      .size = hello->size,
      .other_rank = meeting->first_rank,
      .other_size = meeting->size};
  dismiss(socket, &why);
  const int size = hello->size > meeting->size ? hello->size : meeting->size;
  spoil(meeting, why, size - meeting->present - 1, rsm_now_ms() + LATECOMER_MS);
}

static void spoil_if_any_died(struct meeting *meeting) {
  for (int rank = 0; meeting->seats && rank < meeting->size; ++rank)
    if (has_died(meeting, rank))
      spoil(meeting, (struct rsm_rendezvous_result){.outcome = RSM_PE_DIED, .rank = rank},
            meeting->size - meeting->present, meeting->deadline);
}

static void seat(struct meeting **link, int socket, const struct rsm_hello *hello) {
  struct meeting *meeting = *link;
  if (!hello->is_retry && meeting->latecomers > 0 && rsm_now_ms() < meeting->latecomers_until) {
    --meeting->latecomers;
    dismiss(socket, &meeting->spoiled);
    return;
  }
  rsm_allow_files(hello->size);
  if (!rsm_has_files_for(hello->size)) {
    dismiss(socket, &(struct rsm_rendezvous_result){.outcome = RSM_TOO_FEW_FILES});
    return;
  }
  if (!meeting->seats)
    convene(meeting, hello);
  /* A PE that has given up on a slow maker may try again. */
  if (hello->size == meeting->size && has_died(meeting, hello->rank)) {
    close(meeting->seats[hello->rank]);
    meeting->seats[hello->rank] = -1;
    --meeting->present;
  }
  if (hello->size != meeting->size || meeting->seats[hello->rank] >= 0) {
    spoil_by_conflict(meeting, socket, hello);
    return;
  }

  meeting->seats[hello->rank] = socket;
  if (hello->rank == 0)
    meeting->root = hello->root;
  int64_t deadline = rsm_now_ms() + hello->patience_ms;
  meeting->deadline = deadline < meeting->deadline ? deadline : meeting->deadline;
  if (++meeting->present == meeting->size)
    spoil_if_any_died(meeting);
  if (meeting->present == meeting->size)
    forget(link, &(struct rsm_rendezvous_result){.outcome = RSM_MET, .root = meeting->root});
}

static void greet(int socket, const struct rsm_hello *hello) {
  struct meeting **link = &venue.meetings;
  while (*link && !rsm_same_secret(&(*link)->secret, &hello->secret))
    link = &(*link)->next;
  if (*link && hello->size <= RSM_MAX_PES && hello->rank >= 0 && hello->rank < hello->size)
    seat(link, socket, hello);
  else
    dismiss(socket, &(struct rsm_rendezvous_result){.outcome = RSM_UNKNOWN_ID});
}

static void give_up_if_late(struct meeting *meeting) {
  if (!meeting->seats || rsm_now_ms() < meeting->deadline)
    return;
  struct rsm_rendezvous_result result = {.outcome = RSM_PES_MISSING, .size = meeting->size};
  for (int rank = 0; rank < meeting->size; ++rank)
    if (meeting->seats[rank] < 0 && result.missing++ < RSM_NAMED_ABSENTEES)
      result.absentees[result.missing - 1] = rank;
  adjourn(meeting, &result);
}

static void *serve(void *listener) {
  int64_t next_check = 0;
  for (bool open = true; open;) {
    rsm_listener_wait(listener, TICK_MS);
    pthread_mutex_lock(&venue.lock);
    struct rsm_hello hello;
    int socket = rsm_listener_take(listener, &hello);
    if (socket >= 0)
      greet(socket, &hello);
    if (rsm_now_ms() >= next_check) {
      for (struct meeting *meeting = venue.meetings; meeting; meeting = meeting->next) {
        spoil_if_any_died(meeting);
        give_up_if_late(meeting);
      }
      next_check = rsm_now_ms() + TICK_MS;
    }
    open = venue.meetings;
    if (!open) {
      rsm_listener_close(listener);
      venue.listener = NULL;
    }
    pthread_mutex_unlock(&venue.lock);
  }
  return NULL;
}

static void lock_venue(void) { pthread_mutex_lock(&venue.lock); }

static void unlock_venue(void) { pthread_mutex_unlock(&venue.lock); }

/* The meetings stay with the parent. A copy of their sockets here would hide the parent's end from
 * the PEs. */
static void leave_venue_in_child(void) {
  while (venue.meetings)
    forget(&venue.meetings, NULL);
  if (venue.listener)
    rsm_listener_close(venue.listener);
  venue.listener = NULL;
  unlock_venue();
}

static void watch_forks(void) { pthread_atfork(lock_venue, unlock_venue, leave_venue_in_child); }

static rsm_status open_venue(union rsm_address address, const char *call_name) {
  struct rsm_listener *listener;
  RSM_TRY(rsm_listener_open(&listener, &address, call_name));
  if (!rsm_start_thread(NULL, serve, listener, "rocshmem-meet")) {
    rsm_listener_close(listener);
    return RSM_REFUSE(call_name,
                      "cannot start the thread that PEs meet through. Raise `ulimit -u`.");
  }
  venue.listener = listener;
  venue.address = address;
  return RSM_OK;
}

/* Some clients make an id on every rank and use only one, so the oldest must go in the end. */
static void forget_oldest_past_limit(void) {
  struct meeting **link = &venue.meetings;
  for (int count = 0; *link && count < MOST_UNUSED_IDS; ++count)
    link = &(*link)->next;
  if (*link)
    forget(link, &(struct rsm_rendezvous_result){.outcome = RSM_UNKNOWN_ID});
}

rsm_status rsm_unique_id_create(const struct rsm_config *config, struct rsm_unique_id *id,
                                const char *call_name) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);
  union rsm_address address;
  RSM_TRY(rsm_choose_address(config, false, &address, call_name));
  lock_venue();
  rsm_status status = venue.listener ? RSM_OK : open_venue(address, call_name);
  if (status == RSM_OK) {
    struct meeting *meeting = rsm_allocate(1, sizeof *meeting);
    *meeting = (struct meeting){.secret = rsm_new_secret(), .next = venue.meetings};
    venue.meetings = meeting;
    forget_oldest_past_limit();
    *id = (struct rsm_unique_id){RSM_PROTOCOL, {venue.address, meeting->secret}};
  }
  unlock_venue();
  return status;
}
