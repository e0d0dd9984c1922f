/* The entry points that tell a program about the library. */
#include <rocshmem/rocshmem.h>
#include <stdio.h>

#include "api/shmem/default_world.h"

static void answer(int *result, int value) {
  if (result)
    *result = value;
}

void rocshmem_internal_query_thread(struct rsm_call call, int *provided) {
  (void)call;
  answer(provided, ROCSHMEM_THREAD_MULTIPLE);
}

void rocshmem_info_get_version(int *major, int *minor) {
  answer(major, ROCSHMEM_MAJOR_VERSION);
  answer(minor, ROCSHMEM_MINOR_VERSION);
}

void rocshmem_info_get_name(char *name) {
  if (name)
    snprintf(name, ROCSHMEM_MAX_NAME_LEN, "%s", ROCSHMEM_VENDOR_STRING);
}

void rocshmem_vendor_get_version_info(int *major, int *minor, int *patch) {
  answer(major, ROCSHMEM_VENDOR_MAJOR_VERSION);
  answer(minor, ROCSHMEM_VENDOR_MINOR_VERSION);
  answer(patch, ROCSHMEM_VENDOR_PATCH_VERSION);
}

BackendType rocshmem_query_backend_type(void) {
  enum rsm_backend backend = RSM_ENTER(false).world->backend;
  return backend == RSM_BACKEND_GDA  ? GDA_BACKEND
         : backend == RSM_BACKEND_RO ? RO_BACKEND
                                     : IPC_BACKEND;
}

struct rsm_traffic rocshmem_internal_traffic(void) {
  struct rsm_call call = RSM_ENTER(false);
  return call.world->network ? call.world->network->count(&call) : (struct rsm_traffic){0};
}

void *rocshmem_get_device_ctx(void) { return RSM_ENTER(false).world->on_device; }

size_t rocshmem_query_lds_stage_bytes(void) { return 0; }

size_t rocshmem_query_tdm_lds_bytes(void) { return 0; }
