/* A gfx942 code object, loaded for one device. */
#pragma once

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a kernel's symbol NAME.kd leads to. LLVM's AMDGPUUsage describes the fields. */
struct kernel_descriptor {
  uint32_t lds_bytes, scratch_bytes, argument_bytes, reserved0;
  int64_t entry_offset;
  uint32_t reserved1[5], rsrc3, rsrc1, rsrc2;
  uint16_t properties, preloaded_arguments;
  uint32_t reserved2;
};

struct argument {
  char
      *hidden; /* what the runtime puts here, such as "block_count_x"; null for the program's own */
  uint32_t offset, bytes;
};

struct kernel {
  const struct code_object *code;
  char *name;
  const struct kernel_descriptor *descriptor;
  struct argument *arguments;
  size_t argument_count;
  uint32_t most_threads;
};

struct code_object {
  uint8_t *image;
  size_t bytes;
  struct instruction **decoded; /* for each word of the image */
  const Elf64_Sym *symbols;
  size_t symbol_count;
  const char *symbol_names;
  struct kernel *kernels;
  size_t kernel_count;
};

/* Takes a bundle or a bare code object. Ends the process if that has nothing for gfx942. */
struct code_object *load_code_object(const void *bundle, int device);

/* These give null if there is none. */
const struct kernel *find_kernel(const struct code_object *code, const char *name);
void *find_symbol(const struct code_object *code, const char *name, size_t *bytes);

const char *function_at(const struct code_object *code, uint64_t address, uint64_t *offset);

/* In metadata.c: adds the kernels of one MessagePack note. Linked code has several. */
void read_metadata(struct code_object *code, const char *note, size_t bytes);
