/* What tests need to know about a communicator beyond its public interface. */
#pragma once

#include <gpuarray/buffer_collectives.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

size_t test_staging_bytes(const gpucomm *comm);
int test_most_windows(void);
int test_open_windows(const gpucomm *comm);

/* The payload bytes that this rank has sent or fetched over a network. */
uint64_t test_network_bytes(gpucomm *comm);

/* Whether the pipeline has run since the last call. The communicator must be idle. */
bool test_has_pipelined(gpucomm *comm);

#ifdef __cplusplus
}
#endif
