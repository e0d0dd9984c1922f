// Registered pages for the data and results that the NIC could not otherwise reach.
#pragma once

#include <rocshmem/detail/gda/queue.hpp>

namespace rocshmem_detail::gda {

constexpr uint8_t kNoPage{RSM_GDA_PAGES};

// Gives the crowd a page, if any member `wants` one. A wave takes it before a place in any queue
// and waits only for the NIC while it has it, so one always comes free.
RSM_OUT_OF_LINE void take_page(Request &request, bool wants) {
  const ActiveLanes active = request.active;
  request.page = kNoPage;
  if (active.vote(wants) == 0)
    return;
  uint32_t page = blockIdx.x * 17 + Workgroup::lane() / platform::wave_size();
  if (active.leads()) {
    uint32_t *is_taken = state_of(request.caller.world)->page_is_taken;
    RSM_NO_UNROLL
    for (unsigned tries = 1; platform::exchange(&is_taken[page % RSM_GDA_PAGES], 1U) != 0; ++page)
      idle(request.caller.world, tries++);
    platform::acquire(); // Pairs with the release in give_page.
  }
  active.sync();
  request.page = static_cast<uint8_t>(active.from_lane(page, active.first()) % RSM_GDA_PAGES);
}

RSM_INLINE void give_page(const Request &request) {
  if (request.page == kNoPage)
    return;
  request.active.sync();
  if (request.active.leads()) {
    platform::release_to_device(); // Pairs with the acquire in take_page: the page has been read.
    platform::store_relaxed(&state_of(request.caller.world)->page_is_taken[request.page], 0U);
  }
}

RSM_INLINE uint64_t place_in_page(const Request &request, unsigned rank) {
  return as_number(state_of(request.caller.world)->staging) +
         (request.page * RSM_GDA_PAGE_BYTES + rank * RSM_GDA_LANE_BYTES);
}

} // namespace rocshmem_detail::gda
