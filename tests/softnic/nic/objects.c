/* The table of what this process has created. */
#include <errno.h>
#include <stdlib.h>

#include "queues.h"

enum { SLOTS = 8192 };
static struct object *objects[SLOTS];

void *new_object(struct context *context, enum object_kind kind, size_t bytes,
                 struct object *domain, struct object *queue) {
  for (int tries = 0; tries < SLOTS; tries++) {
    uint32_t handle = next_handle();
    if (objects[handle % SLOTS])
      continue;
    struct object *object = calloc(1, bytes);
    if (!object)
      return NULL;
    *object = (struct object){kind, handle, context, {domain, queue}, 0};
    for (int i = 0; i < 2; i++)
      if (object->uses[i])
        object->uses[i]->users++;
    return objects[handle % SLOTS] = object;
  }
  return NULL;
}

void *find_object(const struct context *context, enum object_kind kind, uint32_t handle) {
  struct object *object = objects[handle % SLOTS];
  if (!object || object->handle != handle || object->kind != kind)
    return NULL;
  return !context || object->context == context ? object : NULL;
}

int destroy_object(struct context *context, enum object_kind kind, uint32_t handle) {
  struct object *object = find_object(context, kind, handle);
  if (!object)
    return refuse(EINVAL, "there is no object %#x to destroy", handle);
  if (object->users)
    return refuse(EBUSY, "%u QPs or regions still use object %#x", object->users, handle);
  if (kind == REGION)
    release_region((struct region *)object);
  if (kind == QUEUE_PAIR)
    release_queue_pair((struct queue_pair *)object);
  for (int i = 0; i < 2; i++)
    if (object->uses[i])
      object->uses[i]->users--;
  objects[handle % SLOTS] = NULL;
  free(object);
  return 0;
}

void destroy_objects(struct context *context) {
  /* The first pass removes the users of what the second removes. */
  for (int pass = 0; pass < 2; pass++)
    for (int slot = 0; slot < SLOTS; slot++) {
      struct object *object = objects[slot];
      if (object && object->context == context && !object->users)
        destroy_object(context, object->kind, object->handle);
    }
}
