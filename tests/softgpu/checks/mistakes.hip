// usage: mistakes NAME. Each ends in an error of the software GPU's, or else with status 0 or 3.
#include <hip/hip_runtime.h>

#include <cassert>
#include <cstring>
#include <string>

namespace {

__global__ void use_unknown_instruction(int *) {
  asm volatile("v_cubeid_f32 v1, v1, v1, v1" ::: "v1");
}

__global__ void touch(int *word) { *word = 1; }

__global__ void insist(int *word) { assert(word == nullptr && "the word is there"); }

// The holder unlocks on leaving the loop, and so only after its neighbours have left it too.
__global__ void take_turns_in_one_wave(int *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  atomicExch(lock, 0);
}

constexpr size_t kPage = 4096;
constexpr size_t kPageWords = kPage / sizeof(int);
const hipMemAllocationProp kOnDevice = {hipMemAllocationTypePinned,
                                        {hipMemHandleTypePosixFileDescriptor},
                                        {hipMemLocationTypeDevice, 0},
                                        nullptr,
                                        {}};

void require(hipError_t error) {
  if (error != hipSuccess)
    exit(3);
}

// One page, and then two.
int *map_two_allocations() {
  char *range = nullptr;
  require(hipMemAddressReserve(reinterpret_cast<void **>(&range), 3 * kPage, 0, nullptr, 0));
  for (const size_t pages : {1, 2}) {
    hipMemGenericAllocationHandle_t allocation;
    require(hipMemCreate(&allocation, pages * kPage, &kOnDevice, 0));
    require(hipMemMap(range + (pages - 1) * kPage, pages * kPage, 0, allocation, 0));
    require(hipMemRelease(allocation));
  }
  return reinterpret_cast<int *>(range);
}

} // namespace

int main(int, char **argv) {
  const std::string name = argv[1];
  int *word = nullptr;
  require(hipMalloc(&word, kPage));
  require(hipMemset(word, 0, kPage));
  hipMemGenericAllocationHandle_t allocation;
  if (name == "unknown_instruction") {
    use_unknown_instruction<<<1, 1>>>(word);
  } else if (name == "overrun") {
    touch<<<1, 1>>>(word + kPageWords);
  } else if (name == "pageable") {
    touch<<<1, 1>>>(new int);
  } else if (name == "assertion") {
    insist<<<1, 1>>>(word);
  } else if (name == "lockstep") {
    take_turns_in_one_wave<<<1, 2>>>(word);
  } else if (name == "no_access") {
    touch<<<1, 1>>>(map_two_allocations());
  } else if (name == "access_to_the_second") {
    const hipMemAccessDesc access = {kOnDevice.location, hipMemAccessFlagsProtReadWrite};
    word = map_two_allocations() + kPageWords;
    require(hipMemSetAccess(word, 2 * kPage, &access, 1));
    touch<<<1, 1>>>(word);
  } else if (name == "release_retained") {
    require(hipMemRetainAllocationHandle(&allocation, map_two_allocations()));
    require(hipMemRelease(allocation));
  } else if (name == "import_by_address") {
    int file = -1;
    require(hipMemCreate(&allocation, kPage, &kOnDevice, 0));
    require(
        hipMemExportToShareableHandle(&file, allocation, hipMemHandleTypePosixFileDescriptor, 0));
    require(
        hipMemImportFromShareableHandle(&allocation, &file, hipMemHandleTypePosixFileDescriptor));
  }
  require(hipDeviceSynchronize());
}
