#include "core/network.h"

struct rsm_reason rsm_gather_at_start(const struct rsm_caller *caller, void *all, size_t bytes) {
  struct rsm_job *job = caller->job;
  return rsm_links_gather(&job->links, all, bytes, &job->config, caller->name) == 0
             ? (struct rsm_reason){""}
             : rsm_because("a PE ended during start-up");
}
