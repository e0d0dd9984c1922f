#include "core/segments.h"

/* One of 0 bytes if there is none. Symmetric places come first, so they win where a local
 * registration covers the same bytes. */
static struct rsm_segment find(struct rsm_job *job, const void *address, size_t bytes) {
  if (rsm_segment_holds(&job->heap, (uintptr_t)address, bytes))
    return job->heap;
  struct rsm_segment found = {0};
  pthread_mutex_lock(&job->segments_lock);
  for (size_t place = 0; place < rsm_segment_places(job) && found.bytes == 0; ++place)
    if (rsm_segment_holds(&job->segments[place].range, (uintptr_t)address, bytes))
      found = job->segments[place].range;
  pthread_mutex_unlock(&job->segments_lock);
  return found;
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_job *job, const void *address, size_t bytes) {
  const struct rsm_segment segment = find(job, address, bytes);
  if (segment.bytes == 0)
    return (struct rsm_symmetric){0};
  return (struct rsm_symmetric){segment.peers, (uintptr_t)address - segment.base, segment.region};
}

char *const *rsm_region_copies(struct rsm_job *job, size_t region) {
  if (region == RSM_HEAP_REGION)
    return job->heap.peers;
  pthread_mutex_lock(&job->segments_lock);
  char *const *copies = job->segments[region - RSM_FIRST_REGISTERED_REGION].range.peers;
  pthread_mutex_unlock(&job->segments_lock);
  return copies;
}

bool rsm_is_known(struct rsm_job *job, const void *address, size_t bytes) {
  return find(job, address, bytes).bytes > 0;
}

void rsm_mark_far_copies(const struct rsm_job *job, char **copies, size_t region) {
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (!rsm_is_mapped(job, pe))
      copies[pe] = (char *)rsm_far_address(region, 0);
}

char **rsm_publish_copies(const struct rsm_caller *caller, size_t region, char *const *copies) {
  const struct rsm_job *job = caller->job;
  char **table = rsm_device_copies(job, region);
  const uint64_t far = job->network ? rsm_far_address(region, 0) : 0;
  rsm_copy(caller, (void *)&table[RSM_FAR_COPY], &far, sizeof far);
  rsm_copy(caller, (void *)table, (const void *)copies, (size_t)job->n_pes * sizeof *table);
  return table;
}

void rsm_publish_segment(const struct rsm_caller *caller, size_t place,
                         struct rsm_host_segment segment) {
  struct rsm_job *job = caller->job;
  job->segments[place] = segment;
  struct rsm_segment on_device = segment.range;
  if (segment.range.peers)
    on_device.peers = rsm_publish_copies(caller, segment.range.region, segment.range.peers);
  rsm_copy(caller, &job->device_segments[place], &on_device, sizeof on_device);

  size_t count = rsm_segment_places(job);
  while (count > 0 && job->segments[count - 1].range.bytes == 0)
    --count;
  rsm_copy(caller, &job->on_device->registered_count, &count, sizeof count);
}
