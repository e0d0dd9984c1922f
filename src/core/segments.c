#include "core/segments.h"

/* Gives the region, or -1. Symmetric places come first, so they win where a local registration
 * covers the same bytes. */
static ptrdiff_t find(struct rsm_job *job, const void *address, size_t bytes,
                      struct rsm_segment *found) {
  *found = job->heap;
  if (rsm_segment_holds(found, (uintptr_t)address, bytes))
    return RSM_HEAP_REGION;
  ptrdiff_t region = -1;
  pthread_mutex_lock(&job->segments_lock);
  for (size_t place = 0; place < rsm_segment_places(job) && region < 0; ++place) {
    *found = job->segments[place].range;
    if (found->bytes > 0 && rsm_segment_holds(found, (uintptr_t)address, bytes))
      region = RSM_FIRST_REGISTERED_REGION + (ptrdiff_t)place;
  }
  pthread_mutex_unlock(&job->segments_lock);
  return region;
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_job *job, const void *address, size_t bytes) {
  struct rsm_segment segment;
  ptrdiff_t region = find(job, address, bytes, &segment);
  if (region < 0)
    return (struct rsm_symmetric){0};
  return (struct rsm_symmetric){segment.peers, (uintptr_t)address - segment.base, (size_t)region};
}

bool rsm_is_known(struct rsm_job *job, const void *address, size_t bytes) {
  struct rsm_segment segment;
  return find(job, address, bytes, &segment) >= 0;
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
    on_device.peers =
        rsm_publish_copies(caller, RSM_FIRST_REGISTERED_REGION + place, segment.range.peers);
  rsm_copy(caller, &job->device_segments[place], &on_device, sizeof on_device);

  size_t count = rsm_segment_places(job);
  while (count > 0 && job->segments[count - 1].range.bytes == 0)
    --count;
  rsm_copy(caller, &job->on_device->registered_count, &count, sizeof count);
}
