// DeepEP binds references to these calls at namespace scope, and calls through them.
#include <rocshmem/rocshmem.hpp>

#include <rocshmem/rocshmem_RMA_X.hpp>

#define BIND(name) static inline const auto &name = rocshmem::rocshmem_##name;

namespace bound {
BIND(get_uniqueid)
BIND(set_attr_uniqueid_args)
BIND(init_attr)
BIND(team_split_strided)
BIND(team_destroy)
BIND(barrier_all)
BIND(my_pe)
BIND(free)
BIND(finalize)
BIND(fence)
BIND(ctx_quiet)
BIND(wg_ctx_destroy)
BIND(int_put_nbi)
BIND(schar_put_nbi)
BIND(ctx_schar_put_nbi)
BIND(int_put_nbi_wave)
BIND(ctx_int_put_nbi_wave)
BIND(schar_put_nbi_wave)
BIND(ctx_schar_put_nbi_wave)
BIND(long_atomic_add)
BIND(ctx_long_atomic_add)
BIND(ulong_atomic_add)
BIND(ctx_ulong_atomic_add)
BIND(uint64_atomic_add)
} // namespace bound

rocshmem::rocshmem_team_t &world = rocshmem::ROCSHMEM_TEAM_WORLD;

extern "C" __global__ void dispatch(int *words, signed char *bytes, long *count, uint64_t *flag) {
  __shared__ rocshmem::rocshmem_ctx_t ctx;
  rocshmem::rocshmem_wg_ctx_create(0, &ctx);
  const int pe = bound::my_pe() ^ 1;
  bound::int_put_nbi(words, words, 1, pe);
  bound::schar_put_nbi(bytes, bytes, 1, pe);
  bound::ctx_schar_put_nbi(ctx, bytes, bytes, 1, pe);
  bound::int_put_nbi_wave(words, words, 1, pe);
  bound::ctx_int_put_nbi_wave(ctx, words, words, 1, pe);
  bound::schar_put_nbi_wave(bytes, bytes, 1, pe);
  bound::ctx_schar_put_nbi_wave(ctx, bytes, bytes, 1, pe);
  bound::fence();
  bound::long_atomic_add(count, 1, pe);
  bound::ctx_long_atomic_add(ctx, count, 1, pe);
  bound::ulong_atomic_add(flag, 1, pe);
  bound::ctx_ulong_atomic_add(ctx, flag, 1, pe);
  bound::uint64_atomic_add(flag, 1, pe);
  bound::ctx_quiet(ctx);
  bound::barrier_all();
  bound::wg_ctx_destroy(&ctx);
}

void lifetime(void *buffer) {
  rocshmem::rocshmem_uniqueid_t id = {};
  rocshmem::rocshmem_init_attr_t attributes;
  rocshmem::rocshmem_team_t team = rocshmem::ROCSHMEM_TEAM_INVALID;
  bound::get_uniqueid(&id);
  bound::set_attr_uniqueid_args(0, 1, &id, &attributes);
  bound::init_attr(rocshmem::ROCSHMEM_INIT_WITH_UNIQUEID, &attributes);
  bound::team_split_strided(world, bound::my_pe(), 1, 1, nullptr, 0, &team);
  bound::barrier_all();
  bound::team_destroy(team);
  bound::free(buffer);
  bound::finalize();
}
