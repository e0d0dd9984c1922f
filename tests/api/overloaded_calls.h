/* The names that C++ overloads, listed as in calls.h. C has one function of each name. */
#include "families.h"

HOST(void, init, void)
BOTH(void, fence, void)
BOTH(void, ctx_fence, rocshmem_ctx_t)
DEVICE(void, fence, int)
DEVICE(void, ctx_fence, rocshmem_ctx_t, int)
HOST(void, barrier, rocshmem_team_t)
DEVICE(void, barrier, void)
RMA_TYPES(TEAM_BROADCAST, )

#ifdef __cplusplus
#define ACTIVE_SET_BROADCAST(TN, T, ...) HOST(void, ctx_##TN##_broadcast, ACTIVE_SET(T))
#ifdef HAVE_EXTERNAL_MPI
HOST(void, init, MPI_Comm)
#endif
#else
#define ACTIVE_SET_BROADCAST(TN, T, ...) HOST(void, ctx_##TN##_broadcast_active_set, ACTIVE_SET(T))
#endif
RMA_TYPES(ACTIVE_SET_BROADCAST, )
