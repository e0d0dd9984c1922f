// The kernel of word_stores.h.
#include "platform/nvidia/word_stores.h"

#include <rocshmem/detail/platform/device.hpp>

namespace rocshmem_detail {
namespace {

constexpr unsigned kThreads = 256;
constexpr unsigned kLoadsInFlight = 4; // Each one crosses PCIe.

template <class Word> RSM_INLINE void store_as(rsm_word_store word) {
  if (word.bytes == sizeof(Word))
    platform::store_relaxed(reinterpret_cast<Word *>(word.address), static_cast<Word>(word.value));
}

RSM_INLINE void store_all(const rsm_word_store *words, unsigned count) {
  for (unsigned first = threadIdx.x; first < count; first += kLoadsInFlight * kThreads) {
    rsm_word_store loaded[kLoadsInFlight] = {};
    RSM_UNROLL
    for (unsigned i = 0; i < kLoadsInFlight; ++i)
      if (first + i * kThreads < count)
        loaded[i] = words[first + i * kThreads];
    RSM_UNROLL
    for (const rsm_word_store word : loaded) {
      store_as<uint8_t>(word);
      store_as<uint16_t>(word);
      store_as<uint32_t>(word);
      store_as<uint64_t>(word);
    }
  }
}

__global__ void __launch_bounds__(kThreads) store_words(rsm_word_stores *stores, unsigned count) {
  bool may_store = false;
  if (threadIdx.x == 0) {
    platform::store_relaxed<int>(&stores->state, RSM_WORDS_STARTED);
    __threadfence_system(); // Pairs with the host's fence after it cancels.
    may_store = platform::load_relaxed(&stores->is_cancelled) == 0;
  }
  may_store = __syncthreads_or(static_cast<int>(may_store)) != 0;
  if (may_store)
    store_all(stores->words, count);
  __syncthreads();
  if (threadIdx.x == 0) {
    platform::release(); // Pairs with the host's acquire of the state.
    platform::store_relaxed<int>(&stores->state, may_store ? RSM_WORDS_STORED : RSM_WORDS_SKIPPED);
  }
}

} // namespace
} // namespace rocshmem_detail

hipError_t rsm_load_word_stores(void) {
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes, rocshmem_detail::store_words);
}

hipError_t rsm_launch_word_stores(rsm_word_stores *stores, unsigned count, hipStream_t stream) {
  void *args[] = {static_cast<void *>(&stores), &count};
  return rocshmem_detail::platform::launch(rocshmem_detail::store_words, 1,
                                           rocshmem_detail::kThreads, args, stream, false);
}
