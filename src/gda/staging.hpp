// Registered pages for the data and results that the NIC could not otherwise reach.
#pragma once

#include <rocshmem/detail/gda/queue.hpp>

namespace rocshmem_detail::gda {

constexpr uint8_t kNoPage{RSM_GDA_PAGES};

// Gives the crowd a page, if any member `wants` one. A wave takes it before a place in any queue
// and waits only for the NIC while it has it, so one always comes free.
RSM_OUT_OF_LINE void take_page(Errand &errand, bool wants) {
  const Crowd crowd = errand.crowd;
  errand.page = kNoPage;
  if (crowd.vote(wants) == 0)
    return;
  uint32_t page = blockIdx.x * 17 + Workgroup::lane() / platform::wave_size();
  if (crowd.leads()) {
    uint32_t *is_taken = state_of(errand.caller.world)->page_is_taken;
    RSM_NO_UNROLL
    for (unsigned tries = 1; platform::exchange(&is_taken[page % RSM_GDA_PAGES], 1U) != 0; ++page)
      idle(errand.caller.world, tries++);
    platform::acquire(); // Pairs with the release in give_page.
  }
  crowd.sync();
  errand.page = static_cast<uint8_t>(crowd.from_lane(page, crowd.first()) % RSM_GDA_PAGES);
}

RSM_INLINE void give_page(const Errand &errand) {
  if (errand.page == kNoPage)
    return;
  errand.crowd.sync();
  if (errand.crowd.leads()) {
    platform::release_to_device(); // Pairs with the acquire in take_page: the page has been read.
    platform::store_relaxed(&state_of(errand.caller.world)->page_is_taken[errand.page], 0U);
  }
}

RSM_INLINE uint64_t place_in_page(const Errand &errand, unsigned rank) {
  return as_number(state_of(errand.caller.world)->staging) +
         (errand.page * RSM_GDA_PAGE_BYTES + rank * RSM_GDA_LANE_BYTES);
}

} // namespace rocshmem_detail::gda
