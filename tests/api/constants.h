/* The constants and layouts that C and C++ share. The includer has included the interface. */
#pragma once

#include <assert.h>
#include <stddef.h>

#define HOLDS(CONDITION) static_assert(CONDITION, #CONDITION)

HOLDS(ROCSHMEM_SUCCESS == 0 && ROCSHMEM_ERROR == 1);
HOLDS(ROCSHMEM_SUM == 0 && ROCSHMEM_MAX == 1 && ROCSHMEM_MIN == 2 && ROCSHMEM_PROD == 3);
HOLDS(ROCSHMEM_AND == 4 && ROCSHMEM_OR == 5 && ROCSHMEM_XOR == 6 && ROCSHMEM_REPLACE == 7);
HOLDS(ROCSHMEM_SIGNAL_SET == 0 && ROCSHMEM_SIGNAL_ADD == 1);
HOLDS(ROCSHMEM_CMP_EQ == 0 && ROCSHMEM_CMP_NE == 1 && ROCSHMEM_CMP_GT == 2);
HOLDS(ROCSHMEM_CMP_GE == 3 && ROCSHMEM_CMP_LT == 4 && ROCSHMEM_CMP_LE == 5);
HOLDS(ROCSHMEM_THREAD_SINGLE == 0 && ROCSHMEM_THREAD_FUNNELED == 1);
HOLDS(ROCSHMEM_THREAD_WG_FUNNELED == 2 && ROCSHMEM_THREAD_SERIALIZED == 3);
HOLDS(ROCSHMEM_THREAD_MULTIPLE == 4);
HOLDS(ROCSHMEM_TEAM_DEFAULT_CONFIGS == 0 && ROCSHMEM_TEAM_NUM_CONTEXTS == 1);
HOLDS(ROCSHMEM_CTX_ZERO == 0 && ROCSHMEM_CTX_NOSTORE == 1 && ROCSHMEM_CTX_SERIALIZED == 2);
HOLDS(ROCSHMEM_CTX_WG_PRIVATE == 4 && ROCSHMEM_CTX_SHARED == 8);
HOLDS(ROCSHMEM_INIT_WITH_MPI_COMM == 0 && ROCSHMEM_INIT_WITH_UNIQUEID == 1);
HOLDS(ROCSHMEM_BARRIER_SYNC_SIZE == 256);
HOLDS(ROCSHMEM_REDUCE_SYNC_SIZE == 256);
HOLDS(ROCSHMEM_BCAST_SYNC_SIZE == 256);
HOLDS(ROCSHMEM_ALLTOALL_SYNC_SIZE == 513);
HOLDS(ROCSHMEM_FCOLLECT_SYNC_SIZE == 513);
HOLDS(ROCSHMEM_REDUCE_MIN_WRKDATA_SIZE == 1024 && ROCSHMEM_SYNC_VALUE == 0);

HOLDS(sizeof(rocshmem_ctx_t) == 16 && offsetof(rocshmem_ctx_t, ctx_opaque) == 0 &&
      offsetof(rocshmem_ctx_t, team_opaque) == 8);
HOLDS(sizeof(rocshmem_team_config_t) == 4 && offsetof(rocshmem_team_config_t, num_contexts) == 0);
HOLDS(sizeof(rocshmem_uniqueid_t) == 128);
HOLDS(sizeof(rocshmem_init_attr_t) == 144 && offsetof(rocshmem_init_attr_t, rank) == 0 &&
      offsetof(rocshmem_init_attr_t, nranks) == 4 && offsetof(rocshmem_init_attr_t, uid) == 8 &&
      offsetof(rocshmem_init_attr_t, mpi_comm) == 136);
HOLDS(sizeof(rocshmem_half_t) == 2 && sizeof(rocshmem_bfloat16_t) == 2);
HOLDS(sizeof(rocshmem_complexf_t) == 8 && sizeof(rocshmem_complexd_t) == 16);

HOLDS(sizeof ROCSHMEM_VENDOR_STRING <= ROCSHMEM_MAX_NAME_LEN);
HOLDS(sizeof(ROCSHMEM_VERSION ROCSHMEM_GIT_HASH ROCSHMEM_INSTALL_PREFIX ROCSHMEM_OFFLOAD_TARGETS
                 ROCSHMEM_BUILD_TYPE) > 1);

/* These must be macros. */
#if ROCSHMEM_MAJOR_VERSION != 1 || ROCSHMEM_MINOR_VERSION != 4 || ROCSHMEM_MAX_NAME_LEN != 64 || \
    ROCSHMEM_UNIQUE_ID_BYTES != 128
#error "a macro is missing or has the wrong value"
#endif
#if !defined(ROCSHMEM_VENDOR_MAJOR_VERSION) || !defined(ROCSHMEM_VENDOR_MINOR_VERSION) || \
    !defined(ROCSHMEM_VENDOR_PATCH_VERSION) || !defined(USE_IPC) || !defined(ATTR_NO_INLINE)
#error "a build macro is missing"
#endif
