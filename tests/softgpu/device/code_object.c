#include "device/code_object.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "device/host.h"
#include "device/ranges.h"

enum { MACHINE_GFX942 = 0x4c, MACHINE_GFX9_4_GENERIC = 0x5f, METADATA_NOTE = 32 };
enum { R_AMDGPU_ABS64 = 3, R_AMDGPU_RELATIVE64 = 13 };

static bool is_for_gfx942(const uint8_t *file) {
  Elf64_Ehdr header;
  memcpy(&header, file, sizeof header);
  const unsigned machine = header.e_flags & 0xff;
  return memcmp(file, ELFMAG, SELFMAG) == 0 && header.e_machine == EM_AMDGPU &&
         (machine == MACHINE_GFX942 || machine == MACHINE_GFX9_4_GENERIC);
}

/* After its magic, a bundle has a count, and each entry's offset, size and name. */
static const uint8_t *unbundle(const uint8_t *file) {
  static const char magic[] = "__CLANG_OFFLOAD_BUNDLE__";
  if (memcmp(file, "CCOB", 4) == 0)
    fail("the device code is compressed. Compile with --no-offload-compress.");
  if (memcmp(file, magic, strlen(magic)) != 0) {
    if (is_for_gfx942(file))
      return file;
    fail("the module is neither a bundle nor a code object for gfx942.");
  }
  const uint8_t *next = file + strlen(magic);
  uint64_t count;
  memcpy(&count, next, sizeof count);
  const char *targets = "";
  for (next += sizeof count; count-- > 0;) {
    struct {
      uint64_t offset, bytes, name_bytes;
    } entry;
    memcpy(&entry, next, sizeof entry);
    if (entry.bytes > sizeof(Elf64_Ehdr) && is_for_gfx942(file + entry.offset))
      return file + entry.offset;
    if (entry.bytes > 0)
      targets = format_text("%s %.*s", targets, (int)entry.name_bytes, next + sizeof entry);
    next += sizeof entry + entry.name_bytes;
  }
  fail("the program has no code for gfx942, only for%s. Compile with --offload-arch=gfx942.",
       targets);
}

static void map_segments(struct code_object *code, const uint8_t *file) {
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
  const Elf64_Phdr *segments = (const Elf64_Phdr *)(file + header->e_phoff);
  for (const Elf64_Phdr *each = segments; each < segments + header->e_phnum; ++each)
    if (each->p_type == PT_LOAD)
      code->bytes = whole_pages(each->p_vaddr + each->p_memsz);
  code->image = mmap(NULL, code->bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  code->decoded = (struct instruction **)calloc(code->bytes / 4 + 1, sizeof(void *));
  if (code->image == MAP_FAILED || !code->decoded)
    fail("cannot map a code object of %zu bytes: %m.", code->bytes);
  for (const Elf64_Phdr *each = segments; each < segments + header->e_phnum; ++each)
    if (each->p_type == PT_LOAD)
      memcpy(code->image + each->p_vaddr, file + each->p_offset, each->p_filesz);
}

static void relocate(const struct code_object *code, const Elf64_Rela *relocation,
                     const Elf64_Sym *symbols) {
  uint64_t value = (uintptr_t)code->image + (uint64_t)relocation->r_addend;
  if (ELF64_R_TYPE(relocation->r_info) == R_AMDGPU_ABS64)
    value += symbols[ELF64_R_SYM(relocation->r_info)].st_value;
  else if (ELF64_R_TYPE(relocation->r_info) != R_AMDGPU_RELATIVE64)
    fail("unknown relocation of type %lu.", ELF64_R_TYPE(relocation->r_info));
  memcpy(code->image + relocation->r_offset, &value, sizeof value);
}

static void read_notes(struct code_object *code, const uint8_t *next, const uint8_t *end) {
  while (next < end) {
    const Elf64_Nhdr *note = (const Elf64_Nhdr *)next;
    const uint8_t *content = next + sizeof *note + (note->n_namesz + 3) / 4 * 4;
    if (note->n_type == METADATA_NOTE)
      read_metadata(code, (const char *)content, note->n_descsz);
    next = content + (note->n_descsz + 3) / 4 * 4;
  }
}

static const void *copy_of(const uint8_t *file, const Elf64_Shdr *section) {
  return memcpy(allocate(section->sh_size), file + section->sh_offset, section->sh_size);
}

struct code_object *load_code_object(const void *bundle, int device) {
  const uint8_t *file = unbundle(bundle);
  struct code_object *code = allocate(sizeof *code);
  map_segments(code, file);
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
  const Elf64_Shdr *sections = (const Elf64_Shdr *)(file + header->e_shoff);
  const Elf64_Shdr *end = sections + header->e_shnum;
  for (const Elf64_Shdr *each = sections; each < end; ++each) {
    const uint8_t *linked = file + sections[each->sh_link].sh_offset;
    /* The full table also names the functions that are not exported. */
    if (each->sh_type == SHT_SYMTAB || (each->sh_type == SHT_DYNSYM && !code->symbols)) {
      code->symbols = copy_of(file, each);
      code->symbol_count = each->sh_size / sizeof(Elf64_Sym);
      code->symbol_names = copy_of(file, &sections[each->sh_link]);
    }
    for (size_t at = 0; each->sh_type == SHT_RELA && at < each->sh_size; at += sizeof(Elf64_Rela))
      relocate(code, (const Elf64_Rela *)(file + each->sh_offset + at), (const Elf64_Sym *)linked);
  }
  for (const Elf64_Shdr *each = sections; each < end; ++each)
    if (each->sh_type == SHT_NOTE)
      read_notes(code, file + each->sh_offset, file + each->sh_offset + each->sh_size);
  add_range((struct range){CODE_OBJECT, (char *)code->image, code->bytes, device, EVERY_DEVICE});
  return code;
}

const struct kernel *find_kernel(const struct code_object *code, const char *name) {
  for (size_t i = 0; i < code->kernel_count; ++i)
    if (strcmp(code->kernels[i].name, name) == 0)
      return &code->kernels[i];
  return NULL;
}

void *find_symbol(const struct code_object *code, const char *name, size_t *bytes) {
  for (const Elf64_Sym *each = code->symbols; each < code->symbols + code->symbol_count; ++each)
    if (each->st_shndx != SHN_UNDEF && strcmp(code->symbol_names + each->st_name, name) == 0) {
      if (bytes)
        *bytes = each->st_size;
      return code->image + each->st_value;
    }
  return NULL;
}

const char *function_at(const struct code_object *code, uint64_t address, uint64_t *offset) {
  for (const Elf64_Sym *each = code->symbols; each < code->symbols + code->symbol_count; ++each) {
    *offset = address - (uintptr_t)code->image - each->st_value;
    if (ELF64_ST_TYPE(each->st_info) == STT_FUNC && *offset < each->st_size)
      return code->symbol_names + each->st_name;
  }
  *offset = address - (uintptr_t)code->image;
  return "the code object";
}
