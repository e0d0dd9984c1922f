// The heap, rocshmem_ptr and registered buffers.
#include "forms.hpp"

namespace test::memory {

constexpr size_t kMiB = 1 << 20;

uintptr_t number(const void *address) { return reinterpret_cast<uintptr_t>(address); }

// Holds only if the address names the same place on every PE.
void expect_symmetric(void *address) {
  ASSERT_NE(address, nullptr);
  char got = 0;
  rocshmem_char_p(static_cast<char *>(address), static_cast<char>(my_pe() + 1), next_pe());
  rocshmem_barrier_all();
  EXPECT_HIP(hipMemcpy(&got, address, 1, hipMemcpyDefault));
  EXPECT_EQ(got, previous_pe() + 1);
}

TEST(Heap, BlocksAreAlignedSymmetricAndDisjoint) {
  std::vector<std::pair<void *, size_t>> blocks;
  for (const size_t bytes : {1, 127, 128, 129, 5000})
    for (const size_t alignment : {size_t{0}, size_t{8}, size_t{512}, size_t{1} << 16, 2 * kMiB}) {
      void *block = alignment == 0 ? rocshmem_malloc(bytes) : rocshmem_align(alignment, bytes);
      expect_symmetric(block);
      EXPECT_EQ(number(block) % (alignment == 0 ? 128 : alignment), 0U) << alignment;
      for (const auto &[other, other_bytes] : blocks)
        EXPECT_TRUE(number(block) + bytes <= number(other) ||
                    number(other) + other_bytes <= number(block));
      blocks.emplace_back(block, bytes);
    }
  for (const auto &block : blocks)
    rocshmem_free(block.first);
}

TEST(Heap, ImpossibleRequestsGiveNull) {
  EXPECT_EQ(rocshmem_malloc(0), nullptr);
  EXPECT_EQ(rocshmem_malloc(SIZE_MAX), nullptr);
  EXPECT_EQ(rocshmem_malloc(SIZE_MAX - 200), nullptr);
  EXPECT_EQ(rocshmem_calloc(0, 8), nullptr);
  EXPECT_EQ(rocshmem_calloc(8, 0), nullptr);
  EXPECT_EQ(rocshmem_calloc(SIZE_MAX / 2 + 2, 2), nullptr);
  for (const size_t alignment : {size_t{0}, size_t{4}, size_t{24}, SIZE_MAX / 2 + 1})
    EXPECT_EQ(rocshmem_align(alignment, 64), nullptr) << alignment;
  rocshmem_free(nullptr);
  expect_symmetric(HeapArray<char>(1).data());
}

TEST(Heap, CallocClearsMemoryThatWasUsed) {
  constexpr size_t kBytes = 100003;
  const void *used = HeapArray<unsigned char>(Bytes(kBytes, 0xa5)).data();
  const HeapArray<unsigned char> cleared(kBytes);
  Bytes of_next(kBytes, 1);
  rocshmem_getmem(of_next.data(), cleared.data(), kBytes, next_pe());
  EXPECT_EQ(static_cast<const void *>(cleared.data()), used);
  EXPECT_TRUE(same_bytes(of_next, Bytes(kBytes)));
}

TEST(Heap, FreedBlocksMergeAndAreReused) {
  std::vector<void *> blocks;
  while (void *block = rocshmem_malloc(4 * kMiB))
    blocks.push_back(block);
  ASSERT_GE(blocks.size(), 4U);
  rocshmem_free(blocks[2]);
  EXPECT_EQ(rocshmem_malloc(4 * kMiB), blocks[2]);
  std::shuffle(blocks.begin(), blocks.end(), std::mt19937_64(1));
  for (void *block : blocks)
    rocshmem_free(block);
  void *whole = rocshmem_malloc(blocks.size() * 4 * kMiB);
  expect_symmetric(whole);
  rocshmem_free(whole);
}

// A peer that only a network reaches has no address, and gets a put instead.
__global__ void store_through_pointers(int *slots, void **pointers) {
  const int pe = static_cast<int>(threadIdx.x);
  const int me = rocshmem_my_pe();
  auto *theirs = static_cast<int *>(rocshmem_ptr(slots, pe));
  pointers[pe] = theirs;
  if (theirs != nullptr)
    theirs[me] = 100 * pe + me;
  else
    rocshmem_int_p(&slots[me], 100 * pe + me, pe);
  rocshmem_quiet();
}

void check_pointers(int *slots) {
  const DeviceArray<void *> pointers(n_pes());
  store_through_pointers<<<1, n_pes()>>>(slots, pointers.data());
  finish_everywhere();
  std::vector<int> got(n_pes());
  EXPECT_HIP(hipMemcpy(got.data(), slots, got.size() * sizeof(int), hipMemcpyDefault));
  EXPECT_EQ(rocshmem_ptr(slots, my_pe()), slots);
  for (int pe = 0; pe < n_pes(); ++pe) {
    EXPECT_EQ(got[pe], 100 * my_pe() + pe);
    EXPECT_EQ(rocshmem_ptr(slots, pe), pointers.read()[pe]);
    EXPECT_EQ(rocshmem_ptr(slots, pe) != nullptr, is_mapped(pe)) << "PE " << pe;
  }
}

TEST(Pointers, ReachEveryMappedPeer) { check_pointers(HeapArray<int>(n_pes() + 3).data() + 3); }

TEST(LocalRegistration, LastsUntilItIsUndone) {
  const HeapArray<unsigned char> inbox(5000);
  const DeviceArray<unsigned char> first(random_bytes(5000, my_pe()));
  const DeviceArray<unsigned char> second(100);
  EXPECT_EQ(rocshmem_buffer_register(first.data(), first.size()), 0);
  EXPECT_EQ(rocshmem_buffer_register(second.data(), second.size()), 0);
  rocshmem_putmem_on_stream(inbox.data(), first.data(), first.size(), next_pe(), nullptr);
  rocshmem_quiet_on_stream(nullptr);
  finish_everywhere();
  EXPECT_TRUE(same_bytes(inbox.read(), random_bytes(5000, previous_pe())));
  EXPECT_EQ(rocshmem_buffer_unregister(first.data()), 0);
  EXPECT_NE(rocshmem_buffer_unregister(first.data()), 0);
  rocshmem_buffer_unregister_all();
  EXPECT_NE(rocshmem_buffer_unregister(second.data()), 0);
  EXPECT_NE(rocshmem_buffer_register(nullptr, 100), 0);
}

// Zeroed memory from HIP's virtual-memory calls.
struct Mapping {
  void *address = nullptr;
  size_t bytes = 0;
  hipMemGenericAllocationHandle_t allocation{};

  explicit Mapping(size_t granules = 1) {
    hipMemAllocationProp properties{};
    properties.type = hipMemAllocationTypePinned;
    properties.requestedHandleType = hipMemHandleTypePosixFileDescriptor;
    properties.location.type = hipMemLocationTypeDevice;
    EXPECT_HIP(hipGetDevice(&properties.location.id));
    EXPECT_HIP(
        hipMemGetAllocationGranularity(&bytes, &properties, hipMemAllocationGranularityMinimum));
    bytes *= granules;
    EXPECT_HIP(hipMemCreate(&allocation, bytes, &properties, 0));
    EXPECT_HIP(hipMemAddressReserve(&address, bytes, 0, nullptr, 0));
    EXPECT_HIP(hipMemMap(address, bytes, 0, allocation, 0));
    const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
    EXPECT_HIP(hipMemSetAccess(address, bytes, &access, 1));
    EXPECT_HIP(hipMemset(address, 0, bytes));
    finish_everywhere();
  }
  Mapping(const Mapping &) = delete;
  Mapping &operator=(const Mapping &) = delete;

  ~Mapping() {
    EXPECT_HIP(hipMemUnmap(address, bytes));
    EXPECT_HIP(hipMemAddressFree(address, bytes));
    EXPECT_HIP(hipMemRelease(allocation));
  }

  [[nodiscard]] void *make_symmetric() const {
    return rocshmem_buffer_register_symmetric(address, bytes);
  }
};

// The software NIC cannot reach a real GPU's memory, so there every registration must be refused.
bool refused_for_want_of_a_nic() {
  if (!test_on_gda() || n_pes() == 1 || std::string_view(ROCSHMEM_PLATFORM) == "cpu" ||
      getenv("SYSFS_PATH") == nullptr || getenv("SOFTGPU_MACHINE") != nullptr)
    return false;
  EXPECT_EQ(Mapping().make_symmetric(), nullptr);
  return true;
}

struct Registered {
  int put, fetched_back, counted;
};

__host__ __device__ void use_registered(Registered *region, int value, int pe) {
  int fetched = 0;
  rocshmem_int_put(&region->put, &value, 1, pe);
  rocshmem_quiet();
  rocshmem_int_get(&fetched, &region->put, 1, pe);
  rocshmem_int_p(&region->fetched_back, fetched + 1, pe);
  rocshmem_int_atomic_add(&region->counted, 2 + rocshmem_int_atomic_fetch_inc(&region->counted, pe),
                          pe);
  rocshmem_quiet();
}

__global__ void use_registered_in_kernel(Registered *region, int value, int pe) {
  use_registered(region, value, pe);
}

TEST(SymmetricRegistration, TakesPutsGetsAndAtomicsUpToItsLastByte) {
  if (refused_for_want_of_a_nic())
    return;
  const Mapping mappings[] = {Mapping(), Mapping()};
  void *regions[] = {mappings[0].make_symmetric(), mappings[1].make_symmetric()};
  ASSERT_TRUE(regions[0] != nullptr && regions[1] != nullptr);
  EXPECT_NE(regions[0], mappings[0].address);
  const auto last = [&](void *base) {
    return reinterpret_cast<Registered *>(static_cast<char *>(base) + mappings[0].bytes) - 1;
  };
  use_registered_in_kernel<<<1, 1>>>(last(regions[0]), 10 * my_pe() + 10, next_pe());
  use_registered(last(regions[1]), 10 * my_pe() + 10, next_pe());
  check_pointers(static_cast<int *>(regions[1]));
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(rocshmem_buffer_unregister_symmetric(regions[i]), 0);
    std::vector<int> got(3);
    EXPECT_HIP(
        hipMemcpy(got.data(), last(mappings[i].address), sizeof(Registered), hipMemcpyDefault));
    EXPECT_EQ(got, (std::vector<int>{10 * previous_pe() + 10, 10 * previous_pe() + 11, 3}));
  }
}

TEST(SymmetricRegistration, RefusesOtherMemoryAndOverlaps) {
  if (refused_for_want_of_a_nic())
    return;
  const Mapping mapping;
  const DeviceArray<char> plain(mapping.bytes);
  EXPECT_EQ(rocshmem_buffer_register_symmetric(nullptr, mapping.bytes), nullptr);
  EXPECT_EQ(rocshmem_buffer_register_symmetric(plain.data(), mapping.bytes), nullptr);
  EXPECT_EQ(rocshmem_buffer_register_symmetric(my_pe() == 0 ? plain.data() : mapping.address,
                                               mapping.bytes),
            nullptr);
  for (int cycle = 0; cycle < 6; ++cycle) {
    void *region = mapping.make_symmetric();
    expect_symmetric(region);
    EXPECT_EQ(mapping.make_symmetric(), nullptr);
    EXPECT_NE(rocshmem_buffer_unregister_symmetric(plain.data()), 0);
    EXPECT_EQ(rocshmem_buffer_unregister_symmetric(region), 0);
  }
}

TEST(SymmetricRegistration, RefusesBuffersThatLieDifferently) {
  if (refused_for_want_of_a_nic())
    return;
  const bool is_odd_one = next_pe() == 0;
  const Mapping alike;
  const Mapping unequal(is_odd_one ? 2 : 1);
  for (void *buffer : {unequal.address,
                       static_cast<void *>(static_cast<char *>(alike.address) + 64 * is_odd_one)}) {
    void *region = rocshmem_buffer_register_symmetric(buffer, 1024);
    EXPECT_EQ(region != nullptr, n_pes() == 1);
    if (region == nullptr)
      region = alike.make_symmetric();
    expect_symmetric(region);
    EXPECT_EQ(rocshmem_buffer_unregister_symmetric(region), 0);
  }
}

// Run by test_fatal.py.
TEST(SymmetricRegistration, DISABLED_OfUnequalLengths) {
  rocshmem_buffer_register_symmetric(Mapping().address, size_t{4096} << my_pe());
}

} // namespace test::memory
