// The constants through which kernels find the job: ROCSHMEM_CTX_DEFAULT, the predefined teams and
// the table of mapped heaps. Without -fgpu-rdc each translation unit ("unit" below) has its own
// copies, so each registers with the library, which fills them at init; see unit_abi.h.
#pragma once

#include <rocshmem/detail/world/layouts_abi.h>
#include <rocshmem/rocshmem_types.h>

#ifdef ROCSHMEM_MODULE
// hipModuleLoad runs no constructor, so rocshmem_hipmodule_init finds these in a module by name.
#define RSM_MODULE_GLOBAL __constant__ __attribute__((used, visibility("default")))
// nvcc's host code looks for a variable with C linkage in the global namespace.
extern "C" {
RSM_MODULE_GLOBAL rocshmem::rocshmem_ctx_t ROCSHMEM_CTX_DEFAULT;
RSM_MODULE_GLOBAL rocshmem::rocshmem_team_t ROCSHMEM_TEAM_WORLD;
RSM_MODULE_GLOBAL rocshmem::rocshmem_team_t ROCSHMEM_TEAM_SHARED;
RSM_MODULE_GLOBAL uint64_t rocshmem_module_layouts = RSM_LAYOUTS;
RSM_MODULE_GLOBAL rsm_mapped_heaps rocshmem_mapped_heaps;
}
namespace rocshmem {
using ::ROCSHMEM_CTX_DEFAULT;
using ::ROCSHMEM_TEAM_SHARED;
using ::ROCSHMEM_TEAM_WORLD;
static __constant__ const rocshmem_team_t ROCSHMEM_TEAM_INVALID __attribute__((unused)) = nullptr;
static __constant__ rocshmem_ctx_t ROCSHMEM_CTX_INVALID
    __attribute__((unused)) = {nullptr, nullptr};
namespace device {
using ::ROCSHMEM_TEAM_SHARED;
using ::ROCSHMEM_TEAM_WORLD;
using rocshmem::ROCSHMEM_TEAM_INVALID;
} // namespace device
} // namespace rocshmem
#undef RSM_MODULE_GLOBAL
#else

#define RSM_DEFINE_HANDLES(STORAGE)                                                                \
  STORAGE rocshmem::rocshmem_team_t ROCSHMEM_TEAM_WORLD __attribute__((unused)) =                  \
      RSM_TEAM_HANDLE(RSM_WORLD_SLOT);                                                             \
  STORAGE const rocshmem::rocshmem_team_t ROCSHMEM_TEAM_INVALID __attribute__((unused)) = nullptr; \
  STORAGE rocshmem::rocshmem_ctx_t ROCSHMEM_CTX_INVALID                                            \
      __attribute__((unused)) = {nullptr, nullptr};

// Host code and kernels cannot share a variable, so each compiler pass sees its own copy of these.
namespace rocshmem::host {
RSM_DEFINE_HANDLES(inline)
extern rocshmem::rocshmem_team_t ROCSHMEM_TEAM_SHARED __asm__("rocshmem_internal_shared_team");
} // namespace rocshmem::host

#if RSM_PASS_DEVICE || RSM_PASS_HOST
namespace rocshmem::device {
RSM_DEFINE_HANDLES(static __constant__)
static __constant__ rocshmem::rocshmem_team_t ROCSHMEM_TEAM_SHARED;
} // namespace rocshmem::device
#else
namespace rocshmem::device {
using namespace host;
}
#endif
#undef RSM_DEFINE_HANDLES

namespace rocshmem {
#if RSM_PASS_DEVICE
#define RSM_THIS_SIDE rocshmem::device
#else
#define RSM_THIS_SIDE rocshmem::host
#endif
using RSM_THIS_SIDE::ROCSHMEM_CTX_INVALID;
using RSM_THIS_SIDE::ROCSHMEM_TEAM_INVALID;
using RSM_THIS_SIDE::ROCSHMEM_TEAM_SHARED;
using RSM_THIS_SIDE::ROCSHMEM_TEAM_WORLD;
#undef RSM_THIS_SIDE
} // namespace rocshmem

namespace rocshmem_detail {
// Runs before the constructors of the program's objects, which may call the library.
__attribute__((constructor(101))) static void check_this_unit() {
  static const char inside = 0;
  rocshmem_internal_check_layouts(RSM_LAYOUTS, &inside);
}
} // namespace rocshmem_detail

#if !RSM_PASS_PLAIN
namespace rocshmem {
static __constant__ rocshmem_ctx_t ROCSHMEM_CTX_DEFAULT;
static __constant__ rocshmem_ctx_t *rocshmem_ctx_array;
} // namespace rocshmem

namespace rocshmem_detail {

static __constant__ rsm_mapped_heaps rocshmem_mapped_heaps;

// The unit sets its own constants, because only the HIP runtime that it links is sure to know them.
static hipError_t fill_this_unit(const rsm_unit_values *values, hipStream_t stream) {
  hipError_t error = hipSuccess;
  const auto set = [&](const auto &symbol, const auto &value) {
    if (error == hipSuccess)
      error = hipMemcpyToSymbolAsync(HIP_SYMBOL(symbol), &value, sizeof value, 0,
                                     hipMemcpyHostToDevice, stream);
  };
  set(rocshmem::ROCSHMEM_CTX_DEFAULT, values->context);
  set(rocshmem::rocshmem_ctx_array, values->context_array);
  set(rocshmem_mapped_heaps, values->mapped_heaps);
#if !RSM_PASS_SINGLE
  set(rocshmem::device::ROCSHMEM_TEAM_SHARED, rocshmem_internal_shared_team);
#endif
  return error;
}

static rsm_translation_unit this_unit = {fill_this_unit, nullptr, false};

__attribute__((constructor)) static void register_this_unit() {
  rocshmem_internal_add_unit(&this_unit);
}

// A unit can be filled only after its device code is registered, which clang does in the file's
// last constructor. No constructor priority runs later than that, but an entry in subsection 1 of
// .init_array does.
#if !RSM_PASS_DEVICE
__asm__(".pushsection .init_array, \"aw\"\n"
        ".subsection 1\n"
        ".balign 8\n"
        ".quad rocshmem_internal_fill_new_units\n"
        ".popsection");
#endif

__attribute__((destructor)) static void unregister_this_unit() {
  rocshmem_internal_remove_unit(&this_unit);
}

} // namespace rocshmem_detail
#endif
#endif // ROCSHMEM_MODULE
