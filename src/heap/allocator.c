/* The heap's first-fit allocator. Allocations and holes cover the heap, and no two holes touch. All
 * are nodes of one treap: a search tree by offset, which stays shallow because a parent's random
 * priority is above its children's. */
#include "heap/allocator.h"

#include <stdlib.h>

/* How many alignments the tree tracks. Level i is RSM_HEAP_GRAIN << i, and the last is 2 MiB. */
enum { ALIGNMENTS = 15 };

struct rsm_extent_node {
  struct rsm_extent extent;
  struct rsm_extent_node *lower, *higher;
  int priority;
  bool is_hole;
  /* For each alignment, the largest allocation that fits a hole in this subtree. Knowing only the
   * largest hole, a search would visit every hole that is large enough but badly aligned. */
  size_t room[ALIGNMENTS];
};

typedef struct rsm_extent_node node;

static size_t larger(size_t one, size_t other) { return one > other ? one : other; }

static size_t end_of(struct rsm_extent extent) { return extent.offset + extent.bytes; }

static size_t gap_before(size_t offset, size_t alignment) { return (0 - offset) & (alignment - 1); }

static size_t own_room(const node *tree, size_t alignment) {
  const size_t gap = gap_before(tree->extent.offset, alignment);
  return tree->is_hole && gap < tree->extent.bytes ? tree->extent.bytes - gap : 0;
}

static size_t room_in(const node *tree, int level) { return tree ? tree->room[level] : 0; }

/* Recomputes `room` for a node whose extent or children have changed. */
static node *update_room(node *tree) {
  /* Room only shrinks as the alignment grows, and most subtrees soon have none. */
  for (int level = 0; level < ALIGNMENTS; ++level) {
    const size_t room = larger(own_room(tree, (size_t)RSM_HEAP_GRAIN << level),
                               larger(room_in(tree->lower, level), room_in(tree->higher, level)));
    if (room == 0 && tree->room[level] == 0)
      break;
    tree->room[level] = room;
  }
  return tree;
}

/* Joins two trees. All offsets in `lower` must be below those in `higher`. */
static node *join(node *lower, node *higher) {
  if (!lower || !higher)
    return lower ? lower : higher;
  if (lower->priority > higher->priority) {
    lower->higher = join(lower->higher, higher);
    return update_room(lower);
  }
  higher->lower = join(lower, higher->lower);
  return update_room(higher);
}

static void split(node *tree, size_t offset, node **lower, node **higher) {
  if (!tree) {
    *lower = *higher = NULL;
    return;
  }
  if (tree->extent.offset < offset)
    split((*lower = tree)->higher, offset, &tree->higher, higher);
  else
    split((*higher = tree)->lower, offset, lower, &tree->lower);
  update_room(tree);
}

static node **side_of(node *tree, size_t offset) {
  return offset < tree->extent.offset ? &tree->lower : &tree->higher;
}

static void insert(node **tree, node *added) {
  if (*tree && (*tree)->priority > added->priority) {
    insert(side_of(*tree, added->extent.offset), added);
  } else {
    split(*tree, added->extent.offset, &added->lower, &added->higher);
    *tree = added;
  }
  update_room(*tree);
}

static void add(struct rsm_allocator *allocator, node *added) {
  added->priority = rand_r(&allocator->seed);
  insert(&allocator->root, added);
}

static void extract(node **tree, const node *removed) {
  if (*tree == removed) {
    *tree = join(removed->lower, removed->higher);
  } else {
    extract(side_of(*tree, removed->extent.offset), removed);
    update_room(*tree);
  }
}

/* Recomputes `room` down to a node that has changed, but has kept its position in the order. */
static void update_path(node *tree, const node *changed) {
  if (tree != changed)
    update_path(*side_of(tree, changed->extent.offset), changed);
  update_room(tree);
}

/* Gives null if the extent is empty, or if no host memory is left. */
static node *new_hole(size_t offset, size_t bytes) {
  node *hole = bytes > 0 ? calloc(1, sizeof *hole) : NULL;
  if (hole)
    *hole = (node){.extent = {offset, bytes}, .is_hole = true};
  return hole;
}

static node *node_at(node *tree, size_t offset) {
  while (tree && offset - tree->extent.offset >= tree->extent.bytes)
    tree = *side_of(tree, offset);
  return tree;
}

/* `level` is that of the largest tracked alignment up to `alignment`. */
static node *lowest_fit(node *tree, size_t bytes, size_t alignment, int level) {
  if (room_in(tree, level) < bytes)
    return NULL;
  node *fit = lowest_fit(tree->lower, bytes, alignment, level);
  if (!fit && own_room(tree, alignment) >= bytes)
    fit = tree;
  return fit ? fit : lowest_fit(tree->higher, bytes, alignment, level);
}

static void free_tree(node *tree) {
  if (!tree)
    return;
  free_tree(tree->lower);
  free_tree(tree->higher);
  free(tree);
}

bool rsm_allocator_init(struct rsm_allocator *allocator, size_t bytes) {
  *allocator = (struct rsm_allocator){.lock = PTHREAD_MUTEX_INITIALIZER, .free_bytes = bytes};
  node *whole = new_hole(0, bytes);
  if (whole)
    add(allocator, whole);
  return whole || bytes == 0;
}

void rsm_allocator_destroy(struct rsm_allocator *allocator) { free_tree(allocator->root); }

bool rsm_allocator_take(struct rsm_allocator *allocator, size_t bytes, size_t alignment,
                        size_t *offset) {
  int level = 0;
  while (level + 1 < ALIGNMENTS && (size_t)RSM_HEAP_GRAIN << level < alignment)
    ++level;
  node *found = bytes > 0 ? lowest_fit(allocator->root, bytes, alignment, level) : NULL;
  if (!found)
    return false;
  const struct rsm_extent hole = found->extent;
  const size_t gap = gap_before(hole.offset, alignment);
  const size_t rounded = bytes + gap_before(bytes, RSM_HEAP_GRAIN);
  const struct rsm_extent taken = {hole.offset + gap,
                                   rounded < hole.bytes - gap ? rounded : hole.bytes - gap};
  const size_t rest = end_of(hole) - end_of(taken);
  node *before = new_hole(hole.offset, gap);
  node *after = new_hole(end_of(taken), rest);
  if ((gap > 0 && !before) || (rest > 0 && !after)) {
    free(before);
    free(after);
    return false;
  }

  found->extent = taken;
  found->is_hole = false;
  update_path(allocator->root, found);
  if (before)
    add(allocator, before);
  if (after)
    add(allocator, after);
  allocator->free_bytes -= taken.bytes;
  *offset = taken.offset;
  return true;
}

const struct rsm_extent *rsm_allocator_find(const struct rsm_allocator *allocator, size_t offset) {
  const node *found = node_at(allocator->root, offset);
  return found && !found->is_hole ? &found->extent : NULL;
}

/* Removes the hole that holds `offset`, if there is one, and gives its size. */
static size_t absorb_hole(struct rsm_allocator *allocator, size_t offset) {
  node *hole = node_at(allocator->root, offset);
  if (!hole || !hole->is_hole)
    return 0;
  const size_t bytes = hole->extent.bytes;
  extract(&allocator->root, hole);
  free(hole);
  return bytes;
}

bool rsm_allocator_give_back(struct rsm_allocator *allocator, size_t offset) {
  node *freed = node_at(allocator->root, offset);
  if (!freed || freed->is_hole || freed->extent.offset != offset)
    return false;
  allocator->free_bytes += freed->extent.bytes;
  const size_t below = offset > 0 ? absorb_hole(allocator, offset - 1) : 0;
  const size_t above = absorb_hole(allocator, end_of(freed->extent));
  freed->extent = (struct rsm_extent){offset - below, below + freed->extent.bytes + above};
  freed->is_hole = true;
  update_path(allocator->root, freed);
  return true;
}

void rsm_allocator_space(const struct rsm_allocator *allocator, size_t *free_bytes,
                         size_t *largest) {
  *free_bytes = allocator->free_bytes;
  *largest = room_in(allocator->root, 0);
}
