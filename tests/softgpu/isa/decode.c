/* Has LLVM's disassembler name an instruction, and parses its text. */
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/host.h"
#include "isa/instruction.h"
#include "isa/numbers.h"

extern const struct opcode *const __start_opcodes[], *const __stop_opcodes[];

uint64_t constant_bits(const struct operand *operand, enum type type) {
  if (operand->kind == REAL)
    return is_wide(type) ? f64_bits(operand->real)
           : type == F16 ? f16_bits(operand->real)
                         : f32_bits((float)operand->real);
  if (operand->kind == INTEGER || operand->integer > UINT32_MAX)
    return operand->integer;
  return type == F64   ? operand->integer << 32
         : type == I64 ? (uint64_t)(int32_t)operand->integer
                       : operand->integer;
}

static bool skip_prefix(char **text, const char *prefix) {
  bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
  if (found)
    *text += strlen(prefix);
  return found;
}

static bool cut_suffix(char *text, const char *suffix) {
  size_t length = strlen(text);
  bool found = length > strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
  if (found)
    text[length - strlen(suffix)] = '\0';
  return found;
}

/* Words end at a comma or a space, unless that is in brackets. */
static char *next_word(char **rest) {
  char *word = *rest + strspn(*rest, " \t,");
  char *end = word;
  for (int depth = 0; *end && (depth > 0 || !strchr(" ,", *end)); ++end)
    depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
  *rest = *end ? end + 1 : end;
  *end = '\0';
  return *word ? word : NULL;
}

static bool parse_register(const char *word, struct operand *operand) {
  static const struct {
    const char *name;
    uint16_t index;
  } named[] = {{"vcc", VCC},
               {"vcc_lo", VCC},
               {"vcc_hi", VCC + 1},
               {"exec", EXEC},
               {"exec_lo", EXEC},
               {"exec_hi", EXEC + 1},
               {"m0", M0},
               {"src_scc", SCC},
               {"src_shared_base", SHARED_BASE},
               {"src_shared_limit", SHARED_LIMIT},
               {"src_private_base", PRIVATE_BASE},
               {"src_private_limit", PRIVATE_LIMIT}};
  for (size_t i = 0; i < sizeof named / sizeof *named; ++i)
    if (strcmp(word, named[i].name) == 0) {
      operand->kind = SGPR;
      operand->index = named[i].index;
      operand->count = strcmp(word, "vcc") == 0 || strcmp(word, "exec") == 0 ? 2 : 1;
      return true;
    }
  unsigned first = 0;
  unsigned last = 0;
  if (!strchr("sva", *word))
    return false;
  if (sscanf(word + 1, "%u", &first) == 1)
    last = first;
  else if (sscanf(word + 1, "[%u:%u]", &first, &last) != 2)
    return false;
  operand->kind = *word == 's' ? SGPR : VGPR;
  operand->index = (uint16_t)(first + (*word == 'a' ? FIRST_ACCUMULATOR : 0));
  operand->count = (uint16_t)(last - first + 1);
  return true;
}

static bool parse_operand(char *word, struct operand *operand) {
  *operand = (struct operand){.kind = OFF};
  if (word[0] == '-' && strchr("|sva", word[1]))
    operand->negated = skip_prefix(&word, "-");
  else if (skip_prefix(&word, "neg("))
    operand->negated = cut_suffix(word, ")");
  if (skip_prefix(&word, "sext("))
    operand->sign_extended = cut_suffix(word, ")");
  if (skip_prefix(&word, "lit("))
    cut_suffix(word, ")");
  if (skip_prefix(&word, "|"))
    operand->absolute = cut_suffix(word, "|");
  if (strcmp(word, "off") == 0 || parse_register(word, operand))
    return true;
  char *end;
  operand->kind = strchr(word, '.') ? REAL : strncmp(word, "0x", 2) == 0 ? LITERAL : INTEGER;
  if (operand->kind == REAL)
    operand->real = strtod(word, &end);
  else
    operand->integer = strtoull(word, &end, 0);
  return end != word && !*end;
}

static struct field parse_field(char *text) {
  return skip_prefix(&text, "BYTE_")   ? (struct field){(uint8_t)(8 * atoi(text)), 8}
         : skip_prefix(&text, "WORD_") ? (struct field){(uint8_t)(16 * atoi(text)), 16}
                                       : (struct field){0};
}

/* Packs a list such as [0,1,1], the first item lowest. */
static uint8_t parse_list(const char *text, unsigned bits_each) {
  unsigned packed = 0;
  for (unsigned shift = 0; *text == '[' || *text == ','; text += 2, shift += bits_each)
    packed |= (unsigned)(text[1] - '0') << shift;
  return (uint8_t)packed;
}

enum { NOT_DPP = -2 };

static int dpp_source(const char *name, const char *value, int lane) {
#define IS(NAME) (strcmp(name, NAME) == 0)
  const int amount = atoi(value);
  const int row = lane & ~15;
  const int place = lane & 15;
  return IS("quad_perm")         ? (lane & ~3) | (parse_list(value, 2) >> (lane & 3) * 2 & 3)
         : IS("row_shl")         ? (place + amount < 16 ? lane + amount : -1)
         : IS("row_shr")         ? (place >= amount ? lane - amount : -1)
         : IS("row_ror")         ? row | ((place - amount) & 15)
         : IS("wave_shl")        ? (lane + 1 < LANES ? lane + 1 : -1)
         : IS("wave_shr")        ? lane - 1
         : IS("wave_rol")        ? (lane + 1) % LANES
         : IS("wave_ror")        ? (lane + LANES - 1) % LANES
         : IS("row_mirror")      ? lane ^ 15
         : IS("row_half_mirror") ? lane ^ 7
         : IS("row_bcast")       ? (lane & ~amount) - 1
         : IS("row_newbcast")    ? row | amount
                                 : NOT_DPP;
}

static bool parse_dpp(const char *name, const char *value, struct instruction *instruction) {
  if (dpp_source(name, value, 0) == NOT_DPP)
    return false;
  instruction->has_dpp = true;
  for (int lane = 0; lane < LANES; ++lane)
    instruction->source_lanes[lane] = (int8_t)dpp_source(name, value, lane);
  return true;
}

static bool parse_modifier(char *name, struct instruction *instruction) {
  char *value = strchrnul(name, ':');
  if (*value)
    *value++ = '\0';
  const int number = (int)strtol(value, NULL, 0);
  struct operand *sources = instruction->operands + first_source(instruction->opcode);
#define ON(NAME, ACTION) \
  if (IS(NAME))          \
  return (ACTION), true
  ON("offset", instruction->offset = number);
  ON("offset0", instruction->offset0 = number);
  ON("offset1", instruction->offset1 = number);
  ON("sc0", instruction->sc0 = true);
  ON("sc1", instruction->sc1 = true);
  ON("clamp", instruction->clamps = true);
  ON("mul", instruction->output_factor = (float)number);
  ON("div", instruction->output_factor = 1 / (float)number);
  ON("op_sel", instruction->op_sel = parse_list(value, 1));
  ON("op_sel_hi",
     (instruction->op_sel_hi = parse_list(value, 1), instruction->has_op_sel_hi = true));
  ON("neg_lo", instruction->neg_lo = parse_list(value, 1));
  ON("neg_hi", instruction->neg_hi = parse_list(value, 1));
  ON("dst_sel", instruction->operands[0].field = parse_field(value));
  ON("src0_sel", sources[0].field = parse_field(value));
  ON("src1_sel", sources[1].field = parse_field(value));
  ON("dst_unused", instruction->unused_bits = strstr(value, "PAD")    ? PAD
                                              : strstr(value, "SEXT") ? SIGN_EXTEND
                                                                      : PRESERVE);
  ON("row_mask", instruction->row_mask = (uint8_t)number);
  ON("bank_mask", instruction->bank_mask = (uint8_t)number);
  ON("bound_ctrl", instruction->bound_ctrl = true);
  /* A hint that the line will not be used again promises nothing. */
  return IS("nt") || parse_dpp(name, value, instruction);
#undef ON
#undef IS
}

/* One opcode serves every encoding of an operation, and every segment of memory. */
static const struct opcode *find_opcode(char *name, struct instruction *instruction) {
  (void)(cut_suffix(name, "_e32") || cut_suffix(name, "_e64") || cut_suffix(name, "_sdwa") ||
         cut_suffix(name, "_dpp"));
  if (skip_prefix(&name, "global_"))
    instruction->segment = GLOBAL;
  else if (skip_prefix(&name, "scratch_"))
    instruction->segment = SCRATCH;
  else
    skip_prefix(&name, "flat_");
  instruction->writes_exec = strncmp(name, "v_cmpx", 6) == 0;
  if (instruction->writes_exec)
    name = memcpy(name + 1, "v_cmp", 5); // NOLINT(bugprone-not-null-terminated-result)
  ENTRY *found = NULL;
  static struct hsearch_data table;
  if (!table.table) {
    hcreate_r(2 * (size_t)(__stop_opcodes - __start_opcodes), &table);
    for (const struct opcode *const *each = __start_opcodes; each < __stop_opcodes; ++each)
      hsearch_r((ENTRY){(char *)(*each)->name, (void *)*each}, ENTER, &found, &table);
  }
  return hsearch_r((ENTRY){name, NULL}, FIND, &found, &table) ? found->data : NULL;
}

static bool parse(char *text, struct instruction *instruction) {
  instruction->opcode = find_opcode(next_word(&text), instruction);
  if (!instruction->opcode)
    return false;
  for (char *word; (word = next_word(&text));)
    if (parse_operand(word, &instruction->operands[instruction->operand_count]))
      ++instruction->operand_count;
    else if (!(instruction->opcode->flags & READS_ENCODING) && !parse_modifier(word, instruction))
      return false;
  return true;
}

static LLVMDisasmContextRef open_disassembler(void) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  LLVMDisasmContextRef context =
      LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", "gfx942", NULL, 0, NULL, NULL);
  if (!context)
    fail("this LLVM has no disassembler for gfx942.");
  return context;
}

struct instruction *decode(const uint8_t *code, size_t bytes_left) {
  static LLVMDisasmContextRef disassembler;
  if (!disassembler)
    disassembler = open_disassembler();
  uint32_t encoding;
  memcpy(&encoding, code, sizeof encoding);
  char text[256];
  size_t bytes =
      LLVMDisasmInstruction(disassembler, (uint8_t *)code, bytes_left, 0, text, sizeof text);
  if (bytes == 0)
    snprintf(text, sizeof text, ".long 0x%08x", encoding);
  const char *trimmed = text + strspn(text, " \t");
  struct instruction *instruction = allocate(sizeof *instruction + strlen(trimmed) + 1);
  instruction->bytes = (uint32_t)bytes;
  instruction->encoding = encoding;
  memcpy(instruction->text, trimmed, strlen(trimmed) + 1);
  if (!parse(text, instruction))
    instruction->opcode = NULL;
  return instruction;
}
