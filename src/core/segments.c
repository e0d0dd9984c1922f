#include "core/segments.h"

/* Symmetric places come first, so they win where a local registration covers the same bytes. */
static bool find(struct rsm_job *job, const void *address, size_t bytes,
                 struct rsm_segment *found) {
  *found = job->heap;
  if (rsm_segment_holds(found, (uintptr_t)address, bytes))
    return true;
  bool holds = false;
  pthread_mutex_lock(&job->segments_lock);
  for (size_t place = 0; place < rsm_segment_places(job) && !holds; ++place) {
    *found = job->segments[place].range;
    holds = found->bytes > 0 && rsm_segment_holds(found, (uintptr_t)address, bytes);
  }
  pthread_mutex_unlock(&job->segments_lock);
  return holds;
}

struct rsm_symmetric rsm_find_symmetric(struct rsm_job *job, const void *address, size_t bytes) {
  struct rsm_segment segment;
  if (!find(job, address, bytes, &segment))
    return (struct rsm_symmetric){0};
  return (struct rsm_symmetric){segment.peers, (uintptr_t)address - segment.base, segment.id};
}

bool rsm_is_known(struct rsm_job *job, const void *address, size_t bytes) {
  struct rsm_segment segment;
  return find(job, address, bytes, &segment);
}

void rsm_publish_segment(const struct rsm_caller *caller, size_t place,
                         struct rsm_host_segment segment) {
  struct rsm_job *job = caller->job;
  job->segments[place] = segment;
  struct rsm_segment on_device = segment.range;
  if (segment.range.peers) {
    char **table = job->peer_tables + (place + 1) * (size_t)job->n_pes;
    rsm_copy(caller, (void *)table, (const void *)segment.range.peers,
             (size_t)job->n_pes * sizeof *table);
    on_device.peers = table;
  }
  rsm_copy(caller, &job->device_segments[place], &on_device, sizeof on_device);

  size_t count = rsm_segment_places(job);
  while (count > 0 && job->segments[count - 1].range.bytes == 0)
    --count;
  rsm_copy(caller, &job->on_device->registered_count, &count, sizeof count);
}
