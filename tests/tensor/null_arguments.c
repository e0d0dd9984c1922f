/* Every call with each required argument null, from C. Also the layouts that programs rely on. */
#include <assert.h>
#include <wholememory/wholememory_op.h>

#include "tensor/null_arguments.h"

static_assert(sizeof(wholememory_array_description_t) == 24, "");
static_assert(sizeof(wholememory_matrix_description_t) == 40, "");
static_assert(sizeof(wholememory_tensor_description_t) == 144, "");
static_assert(sizeof(wholememory_gref_t) == 40 && sizeof(wholememory_nvshmem_ref_t) == 40, "");
static_assert(sizeof(wholememory_unique_id_t) == 128 && sizeof(wholememory_env_func_t) == 64, "");
static_assert(WHOLEMEMORY_INVALID_INPUT == 6 && WHOLEMEMORY_SYSTEM_ERROR == 10, "");
static_assert(WHOLEMEMORY_MT_HIERARCHY == 4 && WHOLEMEMORY_ML_HOST == 2 &&
                  WHOLEMEMORY_DB_NVSHMEM == 2,
              "");
static_assert(WHOLEMEMORY_MA_PINNED == 3 && LEVEL_TRACE == 5 && WHOLEMEMORY_SPILT_NO_COLOR + 1 == 0,
              "");

#define REFUSED(call)                                  \
  if (wholememory_##call != WHOLEMEMORY_INVALID_INPUT) \
  return #call
#define NOTHING(call)     \
  if (wholememory_##call) \
  return #call
/* For a query with an output and an object. */
#define BOTH_REFUSED(name, output, object) \
  REFUSED(name(NULL, object));             \
  REFUSED(name(output, NULL))

static const char *try_descriptions(wholememory_tensor_description_t *tensor) {
  wholememory_array_description_t array = {0};
  wholememory_matrix_description_t matrix = {0};
  wholememory_initialize_tensor_desc(NULL);
  wholememory_copy_array_desc_to_matrix(NULL, &array);
  wholememory_copy_array_desc_to_tensor(tensor, NULL);
  wholememory_copy_matrix_desc_to_tensor(NULL, &matrix);
  NOTHING(create_matrix_desc(NULL, 1, 0, WHOLEMEMORY_DT_INT).sizes[0]);
  NOTHING(convert_tensor_desc_to_array(NULL, tensor));
  NOTHING(convert_tensor_desc_to_array(&array, NULL));
  NOTHING(convert_tensor_desc_to_matrix(NULL, tensor));
  NOTHING(convert_tensor_desc_to_matrix(&matrix, NULL));
  NOTHING(get_memory_element_count_from_array(NULL));
  NOTHING(get_memory_element_count_from_matrix(NULL));
  NOTHING(get_memory_element_count_from_tensor(NULL));
  NOTHING(get_memory_size_from_array(NULL));
  NOTHING(get_memory_size_from_matrix(NULL));
  NOTHING(get_memory_size_from_tensor(NULL));
  NOTHING(squeeze_tensor(NULL, 0));
  NOTHING(unsqueeze_tensor(NULL, 0));
  return NULL;
}

static const char *try_communicators(wholememory_comm_t comm) {
  int number;
  wholememory_comm_t made;
  REFUSED(create_unique_id(NULL));
  REFUSED(create_communicator(NULL, (wholememory_unique_id_t){{0}}, 0, 1));
  REFUSED(split_communicator(NULL, comm, 0, 0));
  REFUSED(split_communicator(&made, NULL, 0, 0));
  REFUSED(destroy_communicator(NULL));
  BOTH_REFUSED(communicator_get_rank, &number, comm);
  BOTH_REFUSED(communicator_get_size, &number, comm);
  BOTH_REFUSED(communicator_get_local_size, &number, comm);
  NOTHING(is_intranode_communicator(NULL));
  REFUSED(communicator_barrier(NULL));
  REFUSED(
      communicator_support_type_location(NULL, WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_HOST));
  return NULL;
}

static const char *try_handles(wholememory_comm_t comm, wholememory_handle_t handle) {
  size_t size;
  void *pointer;
  wholememory_gref_t reference;
  wholememory_handle_t made;
  REFUSED(malloc(NULL, 1, comm, WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_HOST, 1, NULL));
  REFUSED(malloc(&made, 1, NULL, WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_HOST, 1, NULL));
  REFUSED(free(NULL));
  BOTH_REFUSED(get_communicator, &comm, handle);
  NOTHING(get_memory_type(NULL));
  NOTHING(get_memory_location(NULL));
  NOTHING(get_total_size(NULL));
  NOTHING(get_data_granularity(NULL));
  REFUSED(get_local_memory(&pointer, &size, &size, NULL));
  BOTH_REFUSED(get_local_size, &size, handle);
  BOTH_REFUSED(get_local_offset, &size, handle);
  REFUSED(get_rank_memory(&pointer, &size, &size, 0, NULL));
  BOTH_REFUSED(get_rank_partition_sizes, &size, handle);
  BOTH_REFUSED(get_rank_partition_offsets, &size, handle);
  BOTH_REFUSED(get_global_pointer, &pointer, handle);
  BOTH_REFUSED(get_global_reference, &reference, handle);
  REFUSED(equal_entry_partition_plan(NULL, 1, 1));
  return NULL;
}

static const char *try_making_tensors(wholememory_comm_t comm, wholememory_handle_t handle,
                                      wholememory_tensor_description_t *description) {
  wholememory_tensor_t made;
  REFUSED(create_tensor(NULL, description, comm, WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_HOST,
                        NULL));
  REFUSED(create_tensor(&made, NULL, comm, WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_HOST, NULL));
  REFUSED(create_tensor(&made, description, NULL, WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_HOST,
                        NULL));
  REFUSED(destroy_tensor(NULL));
  REFUSED(make_tensor_from_pointer(NULL, &made, description));
  REFUSED(make_tensor_from_pointer(&made, &made, NULL));
  REFUSED(make_tensor_from_handle(NULL, handle, description));
  REFUSED(make_tensor_from_handle(&made, NULL, description));
  REFUSED(make_tensor_from_handle(&made, handle, NULL));
  return NULL;
}

static const char *try_tensors(wholememory_tensor_t tensor) {
  size_t size;
  void *pointer;
  int64_t all = -1;
  wholememory_gref_t reference;
  wholememory_tensor_t made;
  NOTHING(tensor_has_handle(NULL));
  NOTHING(tensor_get_memory_handle(NULL));
  NOTHING(tensor_get_tensor_description(NULL));
  NOTHING(tensor_get_data_pointer(NULL));
  NOTHING(tensor_get_root(NULL));
  REFUSED(tensor_get_tile_origin(NULL, tensor, 1, sizeof(int)));
  REFUSED(tensor_get_tile_origin(&pointer, NULL, 1, sizeof(int)));
  BOTH_REFUSED(tensor_get_global_reference, tensor, &reference);
  REFUSED(tensor_get_subtensor(NULL, &all, &all, &made));
  REFUSED(tensor_get_subtensor(tensor, NULL, &all, &made));
  REFUSED(tensor_get_subtensor(tensor, &all, NULL, &made));
  REFUSED(tensor_get_subtensor(tensor, &all, &all, NULL));
  BOTH_REFUSED(tensor_map_local_tensor, tensor, &made);
  BOTH_REFUSED(tensor_get_entry_offsets, &size, tensor);
  BOTH_REFUSED(tensor_get_entry_partition_sizes, &size, tensor);
  BOTH_REFUSED(tensor_get_local_entry_count, &size, tensor);
  BOTH_REFUSED(tensor_get_local_entry_start, &size, tensor);
  for (int absent = 0; absent < 3; ++absent) {
    wholememory_tensor_t given[] = {tensor, tensor, tensor};
    given[absent] = NULL;
    REFUSED(gather(given[0], given[1], given[2], NULL, NULL, -1));
    REFUSED(scatter(given[0], given[1], given[2], NULL, NULL, -1));
  }
  return NULL;
}

const char *first_call_that_takes_null(wholememory_comm_t comm, wholememory_tensor_t vector) {
  wholememory_handle_t handle = wholememory_tensor_get_memory_handle(vector);
  wholememory_tensor_description_t *description = wholememory_tensor_get_tensor_description(vector);
  const char *const found[] = {try_descriptions(description), try_communicators(comm),
                               try_handles(comm, handle),
                               try_making_tensors(comm, handle, description), try_tensors(vector)};
  for (size_t i = 0; i < sizeof found / sizeof *found; ++i)
    if (found[i])
      return found[i];
  return "";
}
