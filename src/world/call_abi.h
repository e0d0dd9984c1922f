/* The record of a public call that is passed to each of its steps, on the host and in a kernel. */
#pragma once

#include <rocshmem/detail/base/pes_abi.h>
#include <rocshmem/rocshmem_types.h>

struct rsm_call {
  const char *name;
  bool returns;       /* whether bad input gives a status, or ends the job */
  bool only_releases; /* it only frees, so at exit it can do without the GPU runtime */
  const void *ctx;    /* the rocshmem_ctx_t that the program gave, or null */
  /* The entry point finds these from the context. */
  struct rsm_world *world;
  struct rsm_pe_range team;
};

RSM_SHARED struct rsm_call rsm_new_call(const void *ctx, const char *name, bool returns) {
  const struct rsm_call call = {name, returns, false, ctx, NULL, {0, 0, 0, 0}};
  return call;
}

/* The data of a Call; see call.hpp. The host fills one for each launch of the library's kernels. */
struct rsm_device_call {
  RSM_PUBLIC(rocshmem_ctx_t) ctx;
  const char *name;
  bool returns; /* whether the caller gets a status or a value back */
};
