/* Gives each page of a composite place to the PE that owns most of its bytes. Dry runs and
 * allocations share this planner.
 *
 * A page's owner is chosen by a vote. If the owner of the elements changes seldom, the planner
 * walks the spans of elements that have one owner, and every byte votes. Otherwise only a sample of
 * each page's bytes votes. The samples are the same on every PE and in every run. */
#include <stdlib.h>

#include "api/place/place.h"

enum {
  PAGE_BYTES_OUTSIDE_A_JOB = 2 << 20,
  /* Bytes are counted exactly if the steps that this takes are within either limit. */
  STEPS_PER_PAGE = 10,
  STEPS_FOR_ANY_PLAN = 1 << 16,
  /* Otherwise pages are sampled, each at least once. */
  MAX_SAMPLES_PER_PAGE = 64,
  SAMPLES_PER_PLAN = 1 << 21,
  ESTIMATING_SAMPLES = 1 << 16,
};

struct planner {
  const rocshmem_place_partition_t *partition;
  size_t element_bytes;
  rocshmem_place_stats_t *stats;
  int *owners;
  size_t capacity;

  size_t planned_pages;
  int last_owner;

  /* The vote on the current page. */
  size_t *votes;   /* by PE */
  int *candidates; /* the PEs that have votes, in the order of their first votes */
  size_t candidate_count;
};

static size_t min_size(size_t one, size_t other) { return one < other ? one : other; }

/* Only the last page can be partly used. */
static size_t bytes_in_page(const struct planner *planner, size_t page) {
  const rocshmem_place_stats_t *stats = planner->stats;
  return min_size(stats->page_bytes, stats->total_bytes - page * stats->page_bytes);
}

static void assign_next_pages(struct planner *planner, int owner, size_t count) {
  size_t end = planner->planned_pages + count;
  for (size_t page = planner->planned_pages; page < min_size(end, planner->capacity); ++page)
    planner->owners[page] = owner;
  planner->stats->runs += owner != planner->last_owner;
  planner->last_owner = owner;
  planner->planned_pages = end;
}

static void vote(struct planner *planner, int owner, size_t votes) {
  if (planner->votes[owner] == 0)
    planner->candidates[planner->candidate_count++] = owner;
  planner->votes[owner] += votes;
}

/* Gives the PE with the most votes, and clears the votes. A tie goes to the first candidate. */
static int elect(struct planner *planner, size_t *winning_votes) {
  int winner = 0;
  *winning_votes = 0;
  for (size_t i = 0; i < planner->candidate_count; ++i) {
    int candidate = planner->candidates[i];
    if (planner->votes[candidate] > *winning_votes) {
      winner = candidate;
      *winning_votes = planner->votes[candidate];
    }
    planner->votes[candidate] = 0;
  }
  planner->candidate_count = 0;
  return winner;
}

/* The owner can change only where the padded index is a multiple of the result. */
static size_t shortest_span(const rocshmem_place_partition_t *partition) {
  size_t span = rsm_place_volume(partition->padded_dims);
  for (int i = 0; i < partition->num_place_leaves; ++i)
    if (partition->place_leaves[i].extent > 1)
      span = min_size(span, (size_t)partition->place_leaves[i].stride);
  return span;
}

/* Counts the elements, without padding, whose padded index is below `padded_index`. */
static size_t elements_before(const rocshmem_place_partition_t *partition, size_t padded_index) {
  size_t coord[DIMS];
  rocshmem_place_coord(partition->padded_dims, padded_index, coord);
  bool in_padding = false;
  for (int dim = DIMS - 1; dim >= 0; --dim) {
    coord[dim] = in_padding ? 0 : min_size(coord[dim], partition->true_dims[dim]);
    in_padding |= coord[dim] == partition->true_dims[dim];
  }
  return rocshmem_place_index(partition->true_dims, coord);
}

/* Counts the bytes from `first` to `end`, which one PE owns. */
static void count_span(struct planner *planner, int owner, size_t first, size_t end) {
  size_t page_bytes = planner->stats->page_bytes;
  while (first < end) {
    size_t page_start = planner->planned_pages * page_bytes;
    size_t used_bytes = bytes_in_page(planner, planner->planned_pages);
    if (first == page_start && end - first >= page_bytes) {
      assign_next_pages(planner, owner, (end - first) / page_bytes);
      first = planner->planned_pages * page_bytes;
      continue;
    }
    size_t bytes = min_size(end, page_start + used_bytes) - first;
    vote(planner, owner, bytes);
    if ((first += bytes) == page_start + used_bytes) {
      size_t well_placed;
      assign_next_pages(planner, elect(planner, &well_placed), 1);
      planner->stats->misplaced_bytes += used_bytes - well_placed;
    }
  }
}

static void count_pages(struct planner *planner) {
  const rocshmem_place_partition_t *partition = planner->partition;
  size_t span = shortest_span(partition);
  size_t elements = rsm_place_volume(partition->true_dims);
  for (size_t first = 0, end; first < elements; first = end) {
    size_t coord[DIMS];
    rocshmem_place_coord(partition->true_dims, first, coord);
    size_t padded_index = rocshmem_place_index(partition->padded_dims, coord);
    end = elements_before(partition, (padded_index / span + 1) * span);
    count_span(planner, rocshmem_place_owner(partition, coord), first * planner->element_bytes,
               end * planner->element_bytes);
  }
}

static int owner_of_byte(const struct planner *planner, size_t byte) {
  size_t coord[DIMS];
  rocshmem_place_coord(planner->partition->true_dims, byte / planner->element_bytes, coord);
  return rocshmem_place_owner(planner->partition, coord);
}

/* Cuts the page into equal parts, and samples one byte of each. The parts start at a random byte
 * and wrap round, so that ties favour no PE. */
static int sample_page(struct planner *planner, size_t page) {
  const rocshmem_place_stats_t *stats = planner->stats;
  size_t used_bytes = bytes_in_page(planner, page);
  size_t samples = min_size(min_size(MAX_SAMPLES_PER_PAGE, used_bytes),
                            stats->pages < SAMPLES_PER_PLAN ? SAMPLES_PER_PLAN / stats->pages : 1);
  size_t part = used_bytes / samples;
  uint64_t seed = rsm_hash(0, page);
  size_t shift = seed % used_bytes;
  for (size_t i = 0; i < samples; ++i) {
    size_t byte = (shift + i * part + rsm_hash(seed, i) % part) % used_bytes;
    vote(planner, owner_of_byte(planner, page * stats->page_bytes + byte), 1);
  }
  size_t votes;
  return elect(planner, &votes);
}

/* The misplaced bytes are estimated from separate samples. Those that chose a page's owner would
 * give too low an estimate. */
static void sample_pages(struct planner *planner) {
  rocshmem_place_stats_t *stats = planner->stats;
  size_t samples = min_size(ESTIMATING_SAMPLES, stats->total_bytes);
  size_t part = stats->total_bytes / samples;
  size_t sample = 0;
  size_t misplaced = 0;
  for (size_t page = 0; page < stats->pages; ++page) {
    int owner = sample_page(planner, page);
    assign_next_pages(planner, owner, 1);
    size_t end = page * stats->page_bytes + bytes_in_page(planner, page);
    for (size_t byte; sample < samples && sample * part < end; ++sample) {
      if ((byte = sample * part + rsm_hash(1, sample) % part) >= end)
        break;
      misplaced += owner_of_byte(planner, byte) != owner;
    }
  }
  stats->misplaced_bytes =
      (size_t)((double)stats->total_bytes * (double)misplaced / (double)samples);
}

static bool can_count(const rocshmem_place_partition_t *partition, size_t pages) {
  const size_t *dims = partition->true_dims;
  unsigned __int128 steps =
      (unsigned __int128)(dims[0] / shortest_span(partition) + 2) * dims[1] * dims[2] * dims[3];
  return rsm_place_volume(partition->grid_dims) == 1 || steps <= STEPS_FOR_ANY_PLAN ||
         steps <= (unsigned __int128)pages * STEPS_PER_PAGE;
}

int rsm_place_measure(const rocshmem_place_partition_t *partition, size_t element_bytes,
                      size_t page_bytes, rocshmem_place_stats_t *stats, const char *call_name) {
  if (rsm_place_check(partition, call_name) != 0)
    return ROCSHMEM_PLACE_INVALID;
  if (element_bytes == 0 || element_bytes > page_bytes)
    return RSM_PLACE_REFUSE(call_name, "elemsize is %zu, but must be from 1 to the page size, %zu.",
                            element_bytes, page_bytes);
  size_t elements = rsm_place_volume(partition->true_dims);
  if (elements > PTRDIFF_MAX / element_bytes)
    return RSM_PLACE_REFUSE(call_name, "%zu elements of %zu bytes exceed PTRDIFF_MAX.", elements,
                            element_bytes);
  size_t bytes = elements * element_bytes;
  *stats = (rocshmem_place_stats_t){
      .total_bytes = bytes, .page_bytes = page_bytes, .pages = (bytes - 1) / page_bytes + 1};
  return 0;
}

int rsm_place_plan(const rocshmem_place_partition_t *partition, int *owners, size_t capacity,
                   rocshmem_place_stats_t *stats, const char *call_name) {
  size_t pes = rsm_place_volume(partition->grid_dims);
  struct planner planner = {.partition = partition,
                            .element_bytes =
                                stats->total_bytes / rsm_place_volume(partition->true_dims),
                            .stats = stats,
                            .owners = owners,
                            .capacity = capacity,
                            .last_owner = -1,
                            .votes = calloc(pes, sizeof *planner.votes),
                            .candidates = calloc(pes, sizeof *planner.candidates)};
  bool allocated = planner.votes && planner.candidates;
  stats->exact = can_count(partition, stats->pages);
  if (!allocated)
    rsm_log(RSM_ERROR, call_name, "no host memory is left to plan for a grid of %zu PEs.", pes);
  else if (stats->exact)
    count_pages(&planner);
  else
    sample_pages(&planner);
  free(planner.candidates);
  free(planner.votes);
  return allocated ? 0 : ROCSHMEM_PLACE_NO_MEMORY;
}

int rocshmem_place_plan(const rocshmem_place_partition_t *p, size_t elemsize, size_t page_bytes,
                        int *owners, size_t capacity, rocshmem_place_stats_t *stats) {
  if (!owners && capacity > 0)
    return RSM_PLACE_REFUSE(__func__, "owners is null, so capacity must be 0, not %zu.", capacity);
  if (page_bytes == 0 && rsm_default_world)
    page_bytes = rsm_own_page_bytes(rsm_default_world);
  if (page_bytes == 0)
    page_bytes = PAGE_BYTES_OUTSIDE_A_JOB;
  rocshmem_place_stats_t found;
  int status = rsm_place_measure(p, elemsize, page_bytes, &found, __func__);
  if (status == 0)
    status = rsm_place_plan(p, owners, capacity, &found, __func__);
  if (status == 0 && stats)
    *stats = found;
  return status;
}
