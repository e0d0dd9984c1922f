#include "world/regions.h"

/* One of 0 bytes if there is none. Symmetric places come first, so they win where a local
 * registration covers the same bytes. */
static struct rsm_region find(struct rsm_job *job, const void *address, size_t bytes) {
  if (rsm_region_holds(&job->heap, (uintptr_t)address, bytes))
    return job->heap;
  struct rsm_region found = {0};
  pthread_mutex_lock(&job->registrations_lock);
  for (size_t place = 0; place < rsm_registration_slots(job) && found.bytes == 0; ++place)
    if (rsm_region_holds(&job->registrations[place].range, (uintptr_t)address, bytes))
      found = job->registrations[place].range;
  pthread_mutex_unlock(&job->registrations_lock);
  return found;
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_job *job, const void *address, size_t bytes) {
  const struct rsm_region segment = find(job, address, bytes);
  if (segment.bytes == 0)
    return (struct rsm_symmetric){0};
  return (struct rsm_symmetric){segment.peers, (uintptr_t)address - segment.base, segment.region};
}

char *const *rsm_region_copies(struct rsm_job *job, size_t region) {
  if (region == RSM_HEAP_REGION)
    return job->heap.peers;
  pthread_mutex_lock(&job->registrations_lock);
  char *const *copies = job->registrations[region - RSM_FIRST_REGISTERED_REGION].range.peers;
  pthread_mutex_unlock(&job->registrations_lock);
  return copies;
}

bool rsm_is_known(struct rsm_job *job, const void *address, size_t bytes) {
  return find(job, address, bytes).bytes > 0;
}

void rsm_mark_unmapped_copies(const struct rsm_job *job, char **copies, size_t region) {
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (!rsm_is_mapped(job, pe))
      copies[pe] = (char *)rsm_unmapped_address(region, 0);
}

char **rsm_publish_copies(const struct rsm_caller *caller, size_t region, char *const *copies) {
  const struct rsm_job *job = caller->job;
  char **table = rsm_device_copies(job, region);
  const uint64_t far = job->network ? rsm_unmapped_address(region, 0) : 0;
  rsm_copy(caller, (void *)&table[RSM_NETWORK_COPY], &far, sizeof far);
  rsm_copy(caller, (void *)table, (const void *)copies, (size_t)job->n_pes * sizeof *table);
  return table;
}

void rsm_publish_registration(const struct rsm_caller *caller, size_t place,
                              struct rsm_registration segment) {
  struct rsm_job *job = caller->job;
  job->registrations[place] = segment;
  struct rsm_region on_device = segment.range;
  if (segment.range.peers)
    on_device.peers = rsm_publish_copies(caller, segment.range.region, segment.range.peers);
  rsm_copy(caller, &job->device_registrations[place], &on_device, sizeof on_device);

  size_t count = rsm_registration_slots(job);
  while (count > 0 && job->registrations[count - 1].range.bytes == 0)
    --count;
  rsm_copy(caller, &job->on_device->registered_count, &count, sizeof count);
}
