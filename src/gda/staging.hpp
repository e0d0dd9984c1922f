// Staging pages: registered memory for the results of loads and atomics, and for local data that
// the NIC cannot reach, such as a stack, shared memory or an unregistered buffer.
#pragma once

#include <rocshmem/detail/gda/send_queue.hpp>

namespace rocshmem_detail::gda {

constexpr uint8_t kNoPage{RSM_GDA_PAGES};

// Gives the active lanes a page, if any of them `wants` one. A wave takes its page before it
// reserves in any send queue, and waits only for the NIC while it holds the page. So a page always
// comes free.
RSM_OUT_OF_LINE void acquire_page(Request &request, bool wants) {
  const ActiveLanes active = request.active;
  request.page = kNoPage;
  if (active.vote(wants) == 0)
    return;
  // Waves start their search at different pages.
  uint32_t page = blockIdx.x * 17 + Workgroup::lane() / platform::wave_size();
  if (active.is_first()) {
    uint32_t *is_taken = state_of(request.caller.world)->page_is_taken;
    RSM_NO_UNROLL
    for (unsigned tries = 1; platform::exchange(&is_taken[page % RSM_GDA_PAGES], 1U) != 0; ++page)
      back_off(request.caller.world, tries++);
    platform::acquire(); // Pairs with the release in release_page().
  }
  active.sync();
  request.page = static_cast<uint8_t>(active.from_lane(page, active.first()) % RSM_GDA_PAGES);
}

RSM_INLINE void release_page(const Request &request) {
  if (request.page == kNoPage)
    return;
  request.active.sync();
  if (request.active.is_first()) {
    platform::release_to_device(); // Pairs with acquire_page(): this wave's reads are done.
    platform::store_relaxed(&state_of(request.caller.world)->page_is_taken[request.page], 0U);
  }
}

RSM_INLINE uint64_t address_in_page(const Request &request, unsigned rank) {
  return as_number(state_of(request.caller.world)->staging) +
         (request.page * RSM_GDA_PAGE_BYTES + rank * RSM_GDA_LANE_BYTES);
}

} // namespace rocshmem_detail::gda
