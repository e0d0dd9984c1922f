/* Makes, compares and hashes composite places, which are plain values. */
#include "api/place/place.h"

const struct rsm_team *rsm_place_team(rocshmem_team_t handle) {
  static const struct rsm_team none;
  return rsm_default_world ? rsm_find_team(rsm_default_world->teams, handle) : &none;
}

int rsm_place_check_team(rocshmem_team_t handle, const char *call_name) {
  if (!rsm_default_world)
    return RSM_PLACE_REFUSE(call_name,
                            "there is no job, and so no team. Call rocshmem_init first.");
  if (rsm_place_team(handle)->pes.size == 0)
    return RSM_PLACE_REFUSE(
        call_name, "%p is not a team of this PE: it is invalid, or was destroyed.", (void *)handle);
  return 0;
}

int rsm_place_check_grid(rocshmem_team_t handle, const rocshmem_place_partition_t *partition,
                         const char *call_name) {
  if (rsm_place_check(partition, call_name) != 0)
    return ROCSHMEM_PLACE_INVALID;
  int members = rsm_place_team(handle)->pes.size;
  if (rsm_place_volume(partition->grid_dims) != (size_t)members)
    return RSM_PLACE_REFUSE(
        call_name, "the team has %d PEs, so the grid " RSM_DIMS_FORMAT " must have as many.",
        members, RSM_DIMS_VALUES(partition->grid_dims));
  return 0;
}

int rocshmem_place_init(rocshmem_place_t *out, rocshmem_team_t team,
                        const rocshmem_place_partition_t *p) {
  if (!out)
    return RSM_PLACE_REFUSE(__func__, "out is null.");
  if (rsm_place_check_team(team, __func__) != 0 || rsm_place_check_grid(team, p, __func__) != 0)
    return ROCSHMEM_PLACE_INVALID;
  *out = (rocshmem_place_t){team, *p};
  return 0;
}

/* The fields that distinguish places, most significant first. A null place has an empty key. */
struct key {
  uint64_t words[3 * DIMS + 2 + 5 * MAX_LEAVES + 3];
  size_t count;
};

static void append(struct key *key, uint64_t word) { key->words[key->count++] = word; }

static void append_dims(struct key *key, const size_t dims[DIMS]) {
  for (int dim = 0; dim < DIMS; ++dim)
    append(key, dims[dim]);
}

static void append_leaves(struct key *key, const rocshmem_place_leaf_t *leaves, int count,
                          const int *axes) {
  for (int i = 0; i < count && i < MAX_LEAVES; ++i) {
    append(key, leaves[i].extent);
    append(key, (uint64_t)leaves[i].stride);
    if (axes)
      append(key, (uint64_t)axes[i]);
  }
}

static struct key key_of(const rocshmem_place_t *place) {
  struct key key = {0};
  if (!place)
    return key;
  const rocshmem_place_partition_t *partition = &place->partition;
  append_dims(&key, partition->padded_dims);
  append_dims(&key, partition->true_dims);
  append_dims(&key, partition->grid_dims);
  append(&key, (uint64_t)partition->num_place_leaves);
  append(&key, (uint64_t)partition->num_local_leaves);
  append_leaves(&key, partition->place_leaves, partition->num_place_leaves, partition->place_axes);
  append_leaves(&key, partition->local_leaves, partition->num_local_leaves, NULL);

  /* A team's members are evenly spaced, so comparing its start, stride and size is the same as
   * comparing its list of world PEs. */
  struct rsm_pe_range team = rsm_place_team(place->team)->pes;
  append(&key, (uint64_t)team.start);
  append(&key, team.size > 1 ? (uint64_t)team.stride : 0);
  append(&key, (uint64_t)team.size);
  return key;
}

int rocshmem_place_cmp(const rocshmem_place_t *a, const rocshmem_place_t *b) {
  const struct key left = key_of(a);
  const struct key right = key_of(b);
  for (size_t i = 0; i < left.count || i < right.count; ++i)
    if (left.words[i] != right.words[i])
      return left.words[i] < right.words[i] ? -1 : 1;
  return 0;
}

size_t rocshmem_place_hash(const rocshmem_place_t *place) {
  const struct key key = key_of(place);
  uint64_t hash = 0;
  for (size_t i = 0; i < key.count; ++i)
    hash = rsm_hash(hash, key.words[i]);
  return hash;
}

const char *rocshmem_place_to_string(const rocshmem_place_t *place) {
  (void)place;
  return "composite_cute";
}
