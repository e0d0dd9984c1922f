/* The ways in which a process learns its place in a job. */
#pragma once

#include "bootstrap/links.h"

/* On MPI if a launcher started the process or the program links MPI; else alone. */
rsm_status rsm_rendezvous_by_default(struct rsm_rendezvous *rendezvous,
                                     const struct rsm_config *config, const char *call_name);

/* `comm` points to an MPI_Comm, or is null for the world. */
rsm_status rsm_rendezvous_on_mpi(struct rsm_rendezvous *rendezvous, const void *comm,
                                 const struct rsm_config *config, const char *call_name);

struct rsm_rendezvous rsm_rendezvous_by_id(const struct rsm_unique_id *id, int pe, int n_pes);

/* Loads the MPI module, or leaves a reason. */
rsm_status rsm_mpi_load(const struct rsm_config *config);

/* Has the launcher end the job with `status`. Returns if this library is not using MPI. */
void rsm_mpi_abort(int status);

/* MPI cannot start twice, so if this library started it, it ends in an exit handler. That waits for
 * all ranks, and so is put off while a job is open. rsm_mpi_end then makes up for it. */
void rsm_mpi_put_off_end(bool put_off);
void rsm_mpi_end(void);

/* For a process that is about to finalize MPI. If it has never joined a job on MPI, the ranks that
 * wait for it to do so find out. */
void rsm_mpi_decline(void);
