/* The kinds of rendezvous, in which a process learns its rank and how to reach the job's root:
 * through MPI, through a unique id (unique_id.h), or none in a job of one PE. */
#pragma once

#include "bootstrap/links.h"

/* Uses MPI if a launcher started the process or the program links MPI. Otherwise the job has one
 * PE. */
rsm_status rsm_rendezvous_by_default(struct rsm_rendezvous *rendezvous,
                                     const struct rsm_config *config, const char *call_name);

/* `comm` points to an MPI_Comm, or is null for MPI_COMM_WORLD. */
rsm_status rsm_rendezvous_on_mpi(struct rsm_rendezvous *rendezvous, const void *comm,
                                 const struct rsm_config *config, const char *call_name);

/* `id` must outlive the result. */
struct rsm_rendezvous rsm_rendezvous_by_id(const struct rsm_unique_id *id, int pe, int n_pes);

/* Loads the MPI module, or leaves a reason. */
rsm_status rsm_mpi_load(const struct rsm_config *config);

/* Has the launcher end the job with `status`. Returns if this library is not using MPI. */
void rsm_mpi_abort(int status);

/* MPI cannot start twice, so if this library started it, an exit handler finalizes it. MPI_Finalize
 * waits for all ranks, so it is deferred while a world is open. rsm_mpi_finalize runs a deferred
 * one. */
void rsm_mpi_defer_finalize(bool put_off);
void rsm_mpi_finalize(void);

/* Call this just before MPI_Finalize. If the process has never joined a job on MPI, the ranks that
 * wait for it in init then fail instead of hanging. */
void rsm_mpi_decline(void);
