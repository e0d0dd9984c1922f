/* Has a collective call succeed on all ranks or on none, so that it never pairs with a later one.
 */
#include <inttypes.h>

#include "api/place/place.h"
#include "api/wholememory/objects.h"

/* A hash that is never negative. Only a tensor that has passed its checks has one. */
static int64_t signature_of(wholememory_tensor_t tensor) {
  if (!tensor)
    return 0;
  const wholememory_tensor_description_t *description = &tensor->description;
  uint64_t hash = rsm_place_mix(0, tensor->handle ? (uint64_t)tensor->handle->number : 0);
  hash = rsm_place_mix(hash, description->dtype);
  hash = rsm_place_mix(hash, (uint64_t)description->storage_offset);
  for (int axis = 0; axis < description->dim; ++axis) {
    hash = rsm_place_mix(hash, (uint64_t)description->sizes[axis]);
    hash = rsm_place_mix(hash, (uint64_t)description->strides[axis]);
  }
  return (int64_t)(hash >> 1);
}

static struct rsm_text describe(wholememory_tensor_t tensor) {
  if (!tensor)
    return rsm_format("no tensor");
  const wholememory_tensor_description_t *description = &tensor->description;
  struct rsm_text result = rsm_format(
      "%" PRId64 " rows of %" PRId64 " (dtype %d, stride %" PRId64 ", offset %" PRId64 ")",
      description->sizes[0], description->dim > 1 ? description->sizes[1] : 1,
      (int)description->dtype, description->strides[0], description->storage_offset);
  if (tensor->handle)
    rsm_append(&result, " of the communicator's allocation %" PRId64, tensor->handle->number);
  return result;
}

wholememory_error_code_t rsm_agree(wholememory_comm_t comm, const char *call_name,
                                   enum rsm_operation purpose, wholememory_error_code_t own,
                                   wholememory_tensor_t tensor) {
  /* A rank that has failed tells its code, negated. */
  const int64_t told = own == WHOLEMEMORY_SUCCESS ? signature_of(tensor) : -(int64_t)own;
  const int64_t lowest = rsm_comm_exchange(comm, call_name, purpose, told, comm->heard);
  if (own != WHOLEMEMORY_SUCCESS)
    return own;
  for (int rank = 0; rank < comm->world->n_pes; ++rank) {
    if (lowest < 0 && comm->heard[rank] == lowest) {
      rsm_tensor_complain(call_name,
                          "the call failed on rank %d, and so fails on all. Its message says why.",
                          rank);
      return (wholememory_error_code_t)-lowest;
    }
    if (lowest >= 0 && comm->heard[rank] != told)
      return RSM_TENSOR_ERROR(INVALID_VALUE, call_name,
                              "the ranks disagree: this one gave %s, but rank %d gave another "
                              "tensor. Give the same on all.",
                              describe(tensor).text, rank);
  }
  return WHOLEMEMORY_SUCCESS;
}
