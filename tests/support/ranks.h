/* The processes of a test that forms its own groups: mpirun's, or plain forked ones. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Runs `body` on mpirun's ranks; or without mpirun, on ROCSHMEM_TEST_RANKS forked ones; or without
 * that variable, in this process alone. Gives an exit status. */
int test_run_ranks(int (*body)(void));

/* Forks the ranks, and gives 0 if all exit with 0. The caller must not have used a device. */
int test_fork_ranks(int count, int (*body)(void));

int test_rank(void);
int test_ranks(void);

/* Of up to 256 bytes. Neither goes through the library. */
void test_broadcast(void *data, size_t bytes, int root);
void test_barrier(void);

/* Makes the ranks the PEs of the default world. Gives a ROCSHMEM_STATUS. */
int test_start_job(void);
void test_end_job(void);

#ifdef __cplusplus
}
#endif
