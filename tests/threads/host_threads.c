/* Several threads of each PE make host calls at once, each with a team and a stream of its own. */
#include <pthread.h>
#include <rocshmem/rocshmem.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/ranks.h"

enum { THREADS = 3, ROUNDS = 12, WORDS = 1500 };

/* One thread's part of the heap. */
struct part {
  long inbox[WORDS], streamed[WORDS];
  uint64_t signal;
  long total;
};

static struct heap {
  struct part parts[THREADS];
  long counter, lock, guarded;
} *heap;

static struct worker {
  pthread_t thread;
  rocshmem_team_t team;
  int device;
  hipStream_t stream;
  struct part *part;
  long outbox[WORDS], read_back[WORDS];
} workers[THREADS];

static int me, pes, next, previous;
static atomic_int failures;

static void check(int holds, const char *claim, int line) {
  if (!holds)
    fprintf(stderr, "PE %d: host_threads.c:%d: %s\n", me, line, claim);
  failures += !holds;
}
#define CHECK(claim) check(claim, #claim, __LINE__)

static long word_of(const struct worker *worker, int pe, int round, int index) {
  return (((worker - workers) * 100 + pe) * 100 + round) * WORDS + index;
}

static void pass_data_on(struct worker *self, rocshmem_ctx_t ctx, int round) {
  struct part *part = self->part;
  for (int i = 0; i < WORDS; ++i)
    self->outbox[i] = word_of(self, me, round, i);
  rocshmem_ctx_long_put(ctx, part->inbox, self->outbox, WORDS, next);
  rocshmem_ctx_fence(ctx);
  rocshmem_ctx_uint64_atomic_inc(ctx, &part->signal, next);
  rocshmem_uint64_wait_until(&part->signal, ROCSHMEM_CMP_GE, (uint64_t)round);
  CHECK(rocshmem_long_g(&part->inbox[WORDS - 1], me) == word_of(self, previous, round, WORDS - 1));

  rocshmem_getmem_on_stream(part->streamed, part->inbox, sizeof part->inbox, next, self->stream);
  CHECK(hipStreamSynchronize(self->stream) == hipSuccess);
  rocshmem_long_get_nbi(self->read_back, part->streamed, WORDS, me);
  rocshmem_quiet();
  CHECK(memcmp(self->read_back, self->outbox, sizeof self->outbox) == 0);
}

static void contend(void) {
  rocshmem_long_atomic_fetch_add(&heap->counter, 1, 0);
  rocshmem_set_lock(&heap->lock);
  rocshmem_long_p(&heap->guarded, rocshmem_long_g(&heap->guarded, 0) + 1, 0);
  rocshmem_clear_lock(&heap->lock);
}

static void reduce(struct worker *self, rocshmem_ctx_t ctx, int round) {
  long total = 0;
  for (int pe = 0; pe < pes; ++pe)
    total += word_of(self, pe, round, 0);
  CHECK(rocshmem_buffer_register(self->outbox, sizeof self->outbox) == 0);
  CHECK(rocshmem_ctx_long_sum_reduce(ctx, self->team, &self->part->total, self->outbox, 1) == 0);
  CHECK(rocshmem_buffer_unregister(self->outbox) == 0);
  CHECK(rocshmem_long_g(&self->part->total, me) == total);
}

/* Each PE's threads tend to get here in another order, and all ask for the same members. */
static void split(struct worker *self, rocshmem_ctx_t ctx, int round) {
  const long number = self - workers;
  usleep(1000 * (unsigned)((number + me + round) % THREADS));
  rocshmem_team_t copy = ROCSHMEM_TEAM_INVALID;
  CHECK(rocshmem_team_split_strided(self->team, 0, 1, pes, NULL, 0, &copy) == 0);
  long *total = &self->part->total;
  rocshmem_long_p(total, number, me);
  CHECK(rocshmem_ctx_long_sum_reduce(ctx, copy, total, total, 1) == 0);
  CHECK(rocshmem_long_g(total, me) == pes * number);
  rocshmem_team_destroy(copy);
  rocshmem_barrier(ROCSHMEM_TEAM_INVALID); /* must not disturb a call on the world */
}

static void *work(void *worker) {
  struct worker *self = worker;
  CHECK(hipSetDevice(self->device) == hipSuccess);
  CHECK(hipStreamCreateWithFlags(&self->stream, hipStreamNonBlocking) == hipSuccess);
  for (int round = 1; round <= ROUNDS; ++round) {
    rocshmem_ctx_t ctx;
    CHECK(rocshmem_ctx_create(0, &ctx) == 0);
    pass_data_on(self, ctx, round);
    contend();
    reduce(self, ctx, round);
    split(self, ctx, round);
    rocshmem_ctx_destroy(ctx);
  }
  CHECK(hipStreamDestroy(self->stream) == hipSuccess);
  return NULL;
}

static int run(void) {
  if (test_start_job() != 0)
    return 1;
  me = rocshmem_my_pe();
  pes = rocshmem_n_pes();
  next = (me + 1) % pes;
  previous = (me + pes - 1) % pes;
  heap = rocshmem_calloc(1, sizeof *heap);
  for (int i = 0; i < THREADS; ++i) {
    struct worker *worker = &workers[i];
    worker->part = &heap->parts[i];
    CHECK(hipGetDevice(&worker->device) == hipSuccess);
    CHECK(rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, 0, 1, pes, NULL, 0, &worker->team) == 0);
    CHECK(pthread_create(&worker->thread, NULL, work, worker) == 0);
  }
  /* The books of the heap and of the teams change under the workers' calls. */
  for (int round = 1; round <= ROUNDS; ++round) {
    rocshmem_team_t team = ROCSHMEM_TEAM_INVALID;
    CHECK(rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, 0, 1, pes, NULL, 0, &team) == 0);
    rocshmem_free(rocshmem_malloc((size_t)round << 10));
    rocshmem_team_destroy(team);
  }
  for (int i = 0; i < THREADS; ++i)
    pthread_join(workers[i].thread, NULL);
  rocshmem_barrier_all();
  CHECK(rocshmem_long_g(&heap->counter, 0) == pes * THREADS * ROUNDS);
  CHECK(rocshmem_long_g(&heap->guarded, 0) == pes * THREADS * ROUNDS);
  test_end_job();
  return failures != 0;
}

int main(void) { return test_run_ranks(run); }
