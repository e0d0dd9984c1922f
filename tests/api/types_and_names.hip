// The C++ types of the interface, and the names that it must leave to programs.
#include <rocshmem/rocshmem.h>
#include <rocshmem/rocshmem.hpp>

#include <array>
#include <string_view>
#include <type_traits>

using namespace rocshmem;

#include "constants.h"

#define HAS_TYPE(VALUE, ...) static_assert(std::is_same_v<decltype(VALUE), __VA_ARGS__>)

static_assert(std::is_same_v<rocshmem_ctx_t, struct rocshmem::rocshmem_ctx>);
static_assert(std::is_trivial_v<rocshmem_ctx_t>);
static_assert(std::is_same_v<rocshmem_team_t, uint64_t *>);
static_assert(std::is_same_v<rocshmem_uniqueid_t, std::array<uint8_t, 128>>);
static_assert(std::is_same_v<rocshmem_half_t, __half>);
static_assert(std::is_same_v<rocshmem_bfloat16_t, __hip_bfloat16>);
HAS_TYPE(rocshmem_ctx_t::ctx_opaque, void *);
HAS_TYPE(rocshmem_ctx_t::team_opaque, void *);
HAS_TYPE(rocshmem_team_config_t::num_contexts, int);
HAS_TYPE(rocshmem_init_attr_t::rank, int32_t);
HAS_TYPE(rocshmem_init_attr_t::nranks, int32_t);
HAS_TYPE(rocshmem_init_attr_t::uid, rocshmem_uniqueid_t);
HAS_TYPE(rocshmem_init_attr_t::mpi_comm, void *);
HAS_TYPE(rocshmem_rmsnorm_t::residual, const void *);
HAS_TYPE(rocshmem_rmsnorm_t::residual_out, void *);
HAS_TYPE(rocshmem_rmsnorm_t::weight, const void *);
HAS_TYPE(rocshmem_rmsnorm_t::epsilon, float);
HAS_TYPE(rocshmem_rmsnorm_t::fp8, void *);
HAS_TYPE(rocshmem_rmsnorm_t::fp8_format, rocshmem_fp8_format_t);
HAS_TYPE(rocshmem_rmsnorm_t::fp8_scale, const float *);
HAS_TYPE(rocshmem_rmsnorm_t::fp8_row_scales, float *);
static_assert(ROCSHMEM_FP8_E4M3 == 0 && ROCSHMEM_FP8_E4M3_FNUZ == 1);

HAS_TYPE(rocshmem::ROCSHMEM_ERROR, rocshmem::ROCSHMEM_STATUS);
HAS_TYPE(rocshmem::ROCSHMEM_XOR, rocshmem::ROCSHMEM_OP);
HAS_TYPE(rocshmem::ROCSHMEM_SIGNAL_ADD, rocshmem::ROCSHMEM_SIGNAL_OPS);
HAS_TYPE(rocshmem::ROCSHMEM_CMP_LE, rocshmem::rocshmem_cmps);
HAS_TYPE(rocshmem::ROCSHMEM_THREAD_MULTIPLE, rocshmem::rocshmem_thread_ops);
HAS_TYPE(rocshmem::ROCSHMEM_TEAM_NUM_CONTEXTS, rocshmem::rocshmem_team_configs);
static_assert(std::integral_constant<ROCSHMEM_OP, ROCSHMEM_PROD>::value == 3);

static_assert(!std::is_convertible_v<BackendType, int>);
static_assert(int(BackendType::GDA_BACKEND) == 0 && int(BackendType::RO_BACKEND) == 1 &&
              int(BackendType::IPC_BACKEND) == 2);
static_assert(ROCSHMEM_TILE_ELEMENT_UNKNOWN == 0 && ROCSHMEM_TILE_ELEMENT_INT8 == 1 &&
              ROCSHMEM_TILE_ELEMENT_ULONGLONG == 18);
static_assert(std::is_same_v<decltype(rocshmem::host::ROCSHMEM_TEAM_WORLD),
                             decltype(rocshmem::device::ROCSHMEM_TEAM_WORLD)>);
static_assert(std::is_enum_v<ROCSHMEM_TILE_ELEMENT_TYPE> &&
              ROCSHMEM_TILE_ELEMENT_TYPE_SHIFT == 56 && ROCSHMEM_TILE_ELEMENT_TYPE_MASK != 0);

HAS_TYPE(rocshmem::ROCSHMEM_CTX_WG_PRIVATE, const int);
HAS_TYPE(rocshmem::ROCSHMEM_INIT_WITH_UNIQUEID, const unsigned);
HAS_TYPE(rocshmem::ROCSHMEM_REDUCE_SYNC_SIZE, const size_t);
HAS_TYPE(rocshmem::ROCSHMEM_SYNC_VALUE, const size_t);
HAS_TYPE(rocshmem::ROCSHMEM_TEAM_INVALID, const rocshmem_team_t);
HAS_TYPE(rocshmem::ROCSHMEM_TEAM_WORLD, rocshmem_team_t);
HAS_TYPE(rocshmem::ROCSHMEM_TEAM_SHARED, rocshmem_team_t);
HAS_TYPE(rocshmem::ROCSHMEM_CTX_DEFAULT, rocshmem_ctx_t);
HAS_TYPE(+rocshmem::rocshmem_ctx_array, rocshmem_ctx_t *);
static_assert(std::is_same_v<std::remove_const_t<decltype(ROCSHMEM_CTX_INVALID)>, rocshmem_ctx_t>);
static_assert(std::string_view(rocshmem::VERSION) == ROCSHMEM_VERSION);

// With both headers and the using-directive, a host call is still one function.
HAS_TYPE(rocshmem_malloc, void *(size_t));
HAS_TYPE(rocshmem_my_pe, int());
HAS_TYPE(rocshmem_int_p, void(int *, int, int));

// A program's own names must not become ambiguous.
namespace detail {
constexpr int kMine = 1;
}
namespace platform {
constexpr int kMine = 2;
}
static_assert(detail::kMine + platform::kMine == 3);

// rocSHMEM's testers put these in its namespace. Each definition fails if the name is taken.
#ifdef CHECK_HIP
#error "CHECK_HIP belongs to programs"
#endif
namespace rocshmem {
enum TakenByTesters {
  get_flat_block_id,
  get_flat_block_size,
  get_flat_grid_id,
  get_flat_id,
  is_thread_zero_in_block,
  is_thread_zero_in_wave,
  is_block_zero_in_grid,
  wave_SZ,
  WF_SIZE,
  atomic
};
} // namespace rocshmem
static_assert(get_flat_block_id + get_flat_block_size + get_flat_grid_id + get_flat_id +
                  is_thread_zero_in_block + is_thread_zero_in_wave + is_block_zero_in_grid +
                  wave_SZ + WF_SIZE + atomic ==
              45);
