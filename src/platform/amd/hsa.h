/* The HSA runtime under HIP. Its calls are looked up on use, so that no client has to link it. */
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <stdbool.h>

/* Gives the address of an HSA call, or null if this ROCm release lacks it. */
void *rsm_hsa_find(const char *name);

/* Gives a call that every ROCm release has. Use it only after rsm_hsa_find_agents has succeeded. */
#define RSM_HSA(name) ((__typeof__(name) *)rsm_hsa_find(#name))

/* Finds the agents of a HIP device and of the host. */
bool rsm_hsa_find_agents(int device, hsa_agent_t *gpu, hsa_agent_t *cpu);
