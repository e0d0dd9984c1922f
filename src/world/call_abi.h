/* What every step of a public call is told about that call, on the host and in a kernel. */
#pragma once

#include <rocshmem/detail/base/pes_abi.h>
#include <rocshmem/rocshmem_types.h>

struct rsm_call {
  const char *name;
  bool returns;       /* whether bad input gives a status, or ends the job */
  bool only_releases; /* so it can do without a GPU runtime that has shut down at exit */
  const void *ctx;    /* the rocshmem_ctx_t that the program gave, or null */
  /* The entry point finds these from the context. */
  struct rsm_world *world;
  struct rsm_team_shape team;
};

RSM_SHARED struct rsm_call rsm_new_call(const void *ctx, const char *name, bool returns) {
  const struct rsm_call call = {name, returns, false, ctx, NULL, {0, 0, 0, 0}};
  return call;
}

/* call.hpp adds its methods. The host fills one for each of the library's own kernels. */
struct rsm_device_call {
  RSM_PUBLIC(rocshmem_ctx_t) ctx;
  const char *name;
  bool returns; /* whether the caller gets a status or a value back */
};
