/* A GPU's scheduler cannot be asked or told anything. */
#include "platform/platform.h"

void rsm_executor_join(int pe, int n_pes, bool checks) {
  (void)pe;
  (void)n_pes;
  (void)checks;
}

struct rsm_starvation rsm_executor_find_starvation(int64_t now_ms, int64_t patience_ms) {
  (void)now_ms;
  (void)patience_ms;
  return (struct rsm_starvation){RSM_NO_STARVATION, ""};
}
