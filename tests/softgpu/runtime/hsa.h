/* HSA's headers, with their calls exported, and the handles of its agents. */
#pragma once

#pragma GCC visibility push(default)
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#pragma GCC visibility pop

#include "runtime/runtime.h"

/* The host is device -1. */
static inline hsa_agent_t agent_of(int device) { return (hsa_agent_t){(uint64_t)(device + 2)}; }
static inline int device_of_agent(hsa_agent_t agent) { return (int)agent.handle - 2; }
