/* A PE's side of a meeting. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/status.h"
#include "base/system.h"
#include "bootstrap/init_wait.h"
#include "bootstrap/unique_id.h"

/* The maker ends a late meeting and can say who is missing, so a PE waits this much longer. */
enum { GRACE_MS = 1000 };

static rsm_status explain_absence(const struct rsm_rendezvous_result *result,
                                  const struct rsm_config *config, const char *call_name) {
  struct rsm_text list = {""};
  for (int i = 0; i < result->missing && i < RSM_NAMED_ABSENTEES; ++i)
    rsm_append(&list, "%sPE %d", i ? ", " : "", result->absentees[i]);
  return RSM_REFUSE(call_name,
                    "timed out with %d of %d PEs missing: %s%s. Start every PE with the same id, "
                    "or raise ROCSHMEM_BOOTSTRAP_TIMEOUT (now %s).",
                    result->missing, result->size, list.text,
                    result->missing > RSM_NAMED_ABSENTEES ? " and more" : "",
                    config->bootstrap_timeout_ms.text);
}

static rsm_status explain(const struct rsm_rendezvous_result *result, int size,
                          const struct rsm_config *config, const char *call_name) {
  switch (result->outcome) {
  case RSM_MET: return RSM_OK;
  case RSM_SAME_RANK:
    return RSM_REFUSE(
        call_name, "duplicate rank: two processes both gave rank %d. Give each of the %d its own.",
        result->rank, result->size);
  case RSM_SIZES_DIFFER:
    return RSM_REFUSE(
        call_name,
        "the job's sizes differ: rank %d gave nranks %d, and rank %d gave %d. Give all the same.",
        result->other_rank, result->other_size, result->rank, result->size);
  case RSM_PES_MISSING: return explain_absence(result, config, call_name);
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
                              int rank, int size, struct rsm_ticket *root, const char *call_name) {
  static _Thread_local struct rsm_secret last_tried;
  if (id->protocol != RSM_PROTOCOL)
    return RSM_REFUSE(call_name, "the unique id is wrong: this version of the library did not "
                                 "make it. Send all its 128 bytes to every PE.");
  const struct rsm_hello hello = {RSM_PROTOCOL,
                                  id->ticket.secret,
                                  rank,
                                  size,
                                  (int32_t)config->bootstrap_timeout_ms.value,
                                  rsm_same_secret(&last_tried, &id->ticket.secret),
                                  *root};
  last_tried = id->ticket.secret;

  int64_t deadline = rsm_now_ms() + hello.patience_ms;
  struct rsm_rendezvous_result result;
  int socket = rsm_greet(&id->ticket.address, &hello, deadline);
  struct rsm_init_wait wait = rsm_begin_init_wait(config, deadline + GRACE_MS, call_name);
  if (socket >= 0)
    rsm_await_in_init(&wait, socket, "all PEs to call it with this unique id");
  bool answered = socket >= 0 && rsm_receive(socket, &result, sizeof result, wait.deadline);
  int error = errno;
  if (socket >= 0)
    close(socket);
  if (answered) {
    *root = result.root;
    return explain(&result, size, config, call_name);
  }
  struct rsm_text maker = rsm_address_text(&id->ticket.address);
  errno = error;
  return RSM_REFUSE(call_name,
                    "the unique id's maker (as a rule PE 0) at %s does not answer (%m). The id is "
                    "stale if it has started a job already or its maker has ended: make a new one. "
                    "Otherwise check ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME there.",
                    maker.text);
}
