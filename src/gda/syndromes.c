/* Error completions in words. */
#include "gda/gda.h"
#include "world/failure.h"

enum { RETRIES_USED_UP = 0x15 };

const char *rsm_gda_syndrome_text(uint32_t syndrome) {
  switch (syndrome) {
  case 0x01: return "local length error: the message is longer than the port allows";
  case 0x02: return "local operation error: the NIC does not accept the entry";
  case 0x04:
    return "local protection error: the local buffer is not registered, or was freed while in use";
  case 0x05: return "flushed: the queue had failed or been shut before this entry";
  case 0x06: return "memory window error: a key is not valid";
  case 0x10: return "bad response: the peer's NIC answered out of turn";
  case 0x11: return "local access error: the NIC cannot reach the local buffer";
  case 0x12: return "invalid request: the peer's NIC does not offer the operation at that address";
  case 0x13:
    return "remote access error: the peer's memory is not registered, or was freed while in use";
  case 0x14: return "remote operation error: the peer's NIC cannot reach that memory";
  case RETRIES_USED_UP:
    return "transport retries used up: the peer has ended, or there is no path to it (check the "
           "link, and on RoCE ROCSHMEM_GDA_GID_INDEX)";
  case 0x16: return "receiver-not-ready retries used up: the peer's NIC takes no requests";
  case 0x22: return "remote abort: the peer's NIC gave the operation up";
  default: return "an error that this library does not know";
  }
}

void rsm_gda_fail(const struct rsm_call *call, const char *whose, struct rsm_nic_failure failure) {
  const struct rsm_nic_port *port = &rsm_gda_of(call->world)->port;
  if (failure.syndrome == RETRIES_USED_UP)
    rsm_await_news_of_death();
  if (rsm_has_departed(call->world, failure.pe))
    rsm_fail(call->world, call->name,
             "PE %d exited without finishing rocshmem_finalize, before %s operation on it was "
             "complete. Finalize on every PE.",
             failure.pe, whose);
  rsm_fail(
      call->world, call->name,
      "%s operation on PE %d on %s failed at NIC %s:%d with syndrome 0x%02x (vendor's 0x%02x), "
      "%s. Look at that PE's output and both kernel logs; ROCSHMEM_BACKEND=ro avoids GDA.",
      whose, failure.pe, call->world->peers[failure.pe].node.name, port->nic, port->number,
      failure.syndrome, failure.vendor_syndrome, rsm_gda_syndrome_text(failure.syndrome));
}
