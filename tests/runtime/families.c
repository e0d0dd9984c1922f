/* Each family of host calls, used from C. Every PE acts on the next one. */
#include <rocshmem/rocshmem.h>
#include <stdio.h>
#include <string.h>

#include "commands.h"

struct shared {
  int ints[8];
  long count, lock, contribution, total;
  double real;
  unsigned bits;
  uint64_t signal;
  rocshmem_half_t half;
  char text[8], streamed[8];
};

static int me, pes, next, previous, failures;

static void check(int holds, const char *claim, int line) {
  if (!holds)
    fprintf(stderr, "PE %d: families.c:%d: %s\n", me, line, claim);
  failures += !holds;
}
#define CHECK(claim) check(claim, #claim, __LINE__)

static void use_queries(struct shared *heap) {
  int major = 0, minor = 0, level = 0;
  char name[ROCSHMEM_MAX_NAME_LEN];
  rocshmem_info_get_version(&major, &minor);
  rocshmem_info_get_name(name);
  rocshmem_query_thread(&level);
  CHECK(major == 1 && minor == 4 && level == ROCSHMEM_THREAD_MULTIPLE);
  CHECK(strcmp(name, ROCSHMEM_VENDOR_STRING) == 0);
  CHECK(sizeof(rocshmem_uniqueid_t) == ROCSHMEM_UNIQUE_ID_BYTES);
  CHECK(rocshmem_ptr(heap, me) == heap);
  CHECK(rocshmem_buffer_register(name, sizeof name) == 0 && rocshmem_buffer_unregister(name) == 0);
}

static void use_puts_and_gets(struct shared *heap, rocshmem_ctx_t ctx) {
  const int sent[3] = {me + 1, me + 2, me + 3};
  int got[3] = {0};
  rocshmem_int_put(heap->ints, sent, 3, next);
  rocshmem_fence();
  rocshmem_int_p(&heap->ints[1], -5, next);
  rocshmem_ctx_int_iput(ctx, &heap->ints[3], sent, 2, 1, 3, next);
  rocshmem_half_p(&heap->half, (rocshmem_half_t){0x3c01}, next);
  rocshmem_quiet();
  rocshmem_ctx_quiet(ctx);
  rocshmem_ctx_getmem_nbi(ctx, got, heap->ints, sizeof got, next);
  rocshmem_ctx_quiet(ctx);
  CHECK(got[0] == me + 1 && got[1] == -5 && got[2] == me + 3);
  rocshmem_int_iget(got, &heap->ints[3], 1, 2, 3, next);
  CHECK(memcmp(got, sent, sizeof got) == 0);
  CHECK(rocshmem_half_g(&heap->half, next).bits == 0x3c01);
}

static void use_atomics(struct shared *heap, rocshmem_ctx_t ctx) {
  CHECK(rocshmem_long_atomic_fetch_add(&heap->count, 40, next) == 0);
  CHECK(rocshmem_long_atomic_compare_swap(&heap->count, 39, 1, next) == 40);
  CHECK(rocshmem_ctx_long_atomic_compare_swap(ctx, &heap->count, 40, -2, next) == 40);
  CHECK(rocshmem_long_atomic_fetch(&heap->count, next) == -2);
  CHECK(rocshmem_double_atomic_swap(&heap->real, 0.375, next) == 0);
  CHECK(rocshmem_double_atomic_fetch(&heap->real, next) == 0.375);
  CHECK(rocshmem_uint_atomic_fetch_or(&heap->bits, 6, next) == 0);
  CHECK(rocshmem_uint_atomic_fetch_xor(&heap->bits, 3, next) == 6);
}

static void use_signals_and_waits(struct shared *heap) {
  int wanted[3] = {previous + 1, 0, previous + 3};
  const int skip_first[3] = {1, 0, 0};
  size_t indices[3] = {0};
  char text[8] = "";
  rocshmem_putmem_signal(heap->text, "signal", 7, &heap->signal, 9, ROCSHMEM_SIGNAL_ADD, next);
  CHECK(rocshmem_signal_wait_until(&heap->signal, ROCSHMEM_CMP_NE, 0) == 9);
  rocshmem_getmem(text, heap->text, sizeof text, me);
  CHECK(strcmp(text, "signal") == 0);
  CHECK(rocshmem_int_wait_until_any(heap->ints, 3, NULL, ROCSHMEM_CMP_LT, 0) == 1);
  CHECK(rocshmem_int_test_some_vector(heap->ints, 3, indices, skip_first, ROCSHMEM_CMP_EQ,
                                      wanted) == 1);
  CHECK(indices[0] == 2);
}

static void use_locks(struct shared *heap) {
  rocshmem_barrier_all();
  rocshmem_set_lock(&heap->lock);
  rocshmem_long_p(&heap->count, rocshmem_long_g(&heap->count, 0) + 1, 0);
  rocshmem_clear_lock(&heap->lock);
  rocshmem_barrier_all();
  CHECK(rocshmem_long_g(&heap->count, 0) == pes - 2);
}

static void use_teams_and_collectives(struct shared *heap, rocshmem_ctx_t ctx) {
  rocshmem_team_t team = ROCSHMEM_TEAM_INVALID;
  CHECK(rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, 0, 1, pes, NULL, 0, &team) == 0);
  CHECK(rocshmem_team_my_pe(team) == me && rocshmem_team_n_pes(team) == pes);
  CHECK(rocshmem_team_translate_pe(team, next, ROCSHMEM_TEAM_WORLD) == next);
  rocshmem_long_p(&heap->contribution, me + 1, me);
  rocshmem_barrier(team);
  CHECK(rocshmem_ctx_long_sum_reduce(ctx, team, &heap->total, &heap->contribution, 1) == 0);
  CHECK(rocshmem_long_g(&heap->total, me) == pes * (pes + 1) / 2);
  rocshmem_ctx_long_broadcast(ctx, team, &heap->total, &heap->contribution, 1, pes - 1);
  CHECK(rocshmem_long_g(&heap->total, me) == pes);
  rocshmem_team_destroy(team);
}

static void use_streams(struct shared *heap) {
  char text[8] = "";
  rocshmem_putmem_on_stream(heap->streamed, heap->text, sizeof text, next, NULL);
  rocshmem_barrier_all_on_stream(NULL);
  CHECK(hipMemcpy(text, heap->streamed, sizeof text, hipMemcpyDefault) == hipSuccess);
  CHECK(strcmp(text, "signal") == 0);
}

long long use_every_family(struct arguments given) {
  (void)given;
  me = rocshmem_my_pe();
  pes = rocshmem_n_pes();
  next = (me + 1) % pes;
  previous = (me + pes - 1) % pes;
  failures = 0;
  rocshmem_ctx_t ctx;
  struct shared *heap = rocshmem_calloc(1, sizeof *heap);
  CHECK(rocshmem_ctx_create(0, &ctx) == 0);
  use_queries(heap);
  use_puts_and_gets(heap, ctx);
  use_atomics(heap, ctx);
  use_signals_and_waits(heap);
  use_locks(heap);
  use_teams_and_collectives(heap, ctx);
  use_streams(heap);
  rocshmem_ctx_destroy(ctx);
  rocshmem_free(heap);
  return failures;
}
