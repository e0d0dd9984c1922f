/* Reads each kernel's name, limits and arguments from a code object's note. */
#include <msgpack.h>
#include <stdlib.h>
#include <string.h>

#include "device/code_object.h"
#include "device/host.h"
#include "executor/queue.h"

/* What is missing reads as 0, as an empty text or as an empty list. */
static msgpack_object_union value_of(msgpack_object map, const char *key) {
  for (uint32_t i = 0; i < map.via.map.size; ++i) {
    const msgpack_object_str name = map.via.map.ptr[i].key.via.str;
    if (name.size == strlen(key) && memcmp(name.ptr, key, name.size) == 0)
      return map.via.map.ptr[i].val.via;
  }
  return (msgpack_object_union){.str = {0, ""}};
}

static uint32_t number_of(msgpack_object map, const char *key) {
  return (uint32_t)value_of(map, key).u64;
}

static char *text_of(msgpack_object map, const char *key) {
  const msgpack_object_str text = value_of(map, key).str;
  return format_text("%.*s", (int)text.size, text.ptr);
}

static struct argument read_argument(msgpack_object entry) {
  static const char prefix[] = "hidden_";
  char *kind = text_of(entry, ".value_kind");
  const bool is_hidden = strncmp(kind, prefix, strlen(prefix)) == 0;
  const struct argument argument = {is_hidden ? format_text("%s", kind + strlen(prefix)) : NULL,
                                    number_of(entry, ".offset"), number_of(entry, ".size")};
  free(kind);
  return argument;
}

static struct kernel read_kernel(const struct code_object *code, msgpack_object entry) {
  const msgpack_object_array arguments = value_of(entry, ".args").array;
  char *symbol = text_of(entry, ".symbol");
  const struct kernel kernel = {code,
                                text_of(entry, ".name"),
                                find_symbol(code, symbol, NULL),
                                allocate(arguments.size * sizeof(struct argument)),
                                arguments.size,
                                number_of(entry, ".max_flat_workgroup_size")};
  if (!kernel.descriptor)
    fail("the code object lacks the symbol %s.", symbol);
  free(symbol);
  for (uint32_t i = 0; i < arguments.size; ++i)
    kernel.arguments[i] = read_argument(arguments.ptr[i]);
  return kernel;
}

void read_metadata(struct code_object *code, const char *note, size_t bytes) {
  msgpack_unpacked metadata;
  msgpack_unpacked_init(&metadata);
  if (msgpack_unpack_next(&metadata, note, bytes, NULL) != MSGPACK_UNPACK_SUCCESS)
    fail("the code object's metadata is damaged.");
  const msgpack_object_array kernels = value_of(metadata.data, "amdhsa.kernels").array;
  code->kernels = rsm_cpu_resize(code->kernels,
                                 (code->kernel_count + kernels.size + 1) * sizeof *code->kernels);
  for (uint32_t i = 0; i < kernels.size; ++i)
    code->kernels[code->kernel_count++] = read_kernel(code, kernels.ptr[i]);
  msgpack_unpacked_destroy(&metadata);
}
