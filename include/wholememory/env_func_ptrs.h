/* The allocator callbacks that wholememory_gather and wholememory_scatter accept. The library never
 * calls them, because a communicator already holds the scratch memory that those calls need. */
#pragma once

#include <wholememory/tensor_description.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wholememory_memory_allocation_type_t {
  WHOLEMEMORY_MA_NONE = 0,
  WHOLEMEMORY_MA_DEVICE,
  WHOLEMEMORY_MA_HOST,
  WHOLEMEMORY_MA_PINNED,
} wholememory_memory_allocation_type_t;

typedef void (*wholememory_create_memory_context_func_t)(void **memory_context,
                                                         void *global_context);
typedef void (*wholememory_destroy_memory_context_func_t)(void *memory_context,
                                                          void *global_context);
typedef void *(*wholememory_malloc_func_t)(wholememory_tensor_description_t *description,
                                           wholememory_memory_allocation_type_t allocation_type,
                                           void *memory_context, void *global_context);
typedef void (*wholememory_free_func_t)(void *memory_context, void *global_context);

typedef struct wholememory_temp_memory_func_t {
  wholememory_create_memory_context_func_t create_memory_context_fn;
  wholememory_destroy_memory_context_func_t destroy_memory_context_fn;
  wholememory_malloc_func_t malloc_fn;
  wholememory_free_func_t free_fn;
  void *global_context;
} wholememory_temp_memory_func_t;

typedef struct wholememory_output_memory_func_t {
  wholememory_malloc_func_t malloc_fn;
  wholememory_free_func_t free_fn;
  void *global_context;
} wholememory_output_memory_func_t;

typedef struct wholememory_env_func_t {
  wholememory_temp_memory_func_t temporary_fns;
  wholememory_output_memory_func_t output_fns;
} wholememory_env_func_t;

#ifdef __cplusplus
}
#endif
