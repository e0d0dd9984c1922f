/* One thread plays all of a process's NICs. */
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <time.h>

#include "queues.h"

/* Packets end a nap, but a doorbell cannot. So naps grow with the time since the last work. */
enum { YIELD_NANOSECONDS = 100000, NAP_SHARE = 8, LONGEST_NAP_NANOSECONDS = 2000000 };

uint64_t now;
static pthread_mutex_t running = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int pausers;
static bool started;

void pause_engine(void) {
  pausers++;
  pthread_mutex_lock(&running);
  pausers--;
}

void resume_engine(void) { pthread_mutex_unlock(&running); }

static bool run_round(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  now = time.tv_sec * 1000000000ull + time.tv_nsec;
  next_arrival = UINT64_MAX;
  bool worked = receive_packets(take_request, take_reply);
  land_held_write();
  for (struct queue_pair *qp = queue_pairs; qp; qp = qp->next) {
    worked |= answer_doorbell(qp);
    worked |= advance(qp);
  }
  announce_packets();
  return worked;
}

static void *run(void *unused) {
  prctl(PR_SET_NAME, "softnic");
  prctl(PR_SET_TIMERSLACK, 1000);
  for (uint64_t last_work = 0;;) {
    while (pausers) /* the mutex is not fair */
      sched_yield();
    pthread_mutex_lock(&running);
    if (run_round())
      last_work = now;
    uint64_t idle = now - last_work, nap = idle / NAP_SHARE;
    nap = next_arrival - now < nap ? next_arrival - now : nap;
    pthread_mutex_unlock(&running);
    if (idle < YIELD_NANOSECONDS)
      sched_yield();
    else
      nap_until_packets(nap < LONGEST_NAP_NANOSECONDS ? nap : LONGEST_NAP_NANOSECONDS);
  }
  return unused;
}

static void start(void) {
  if (!join_fabric())
    return;
  read_settings();
  /* The program's signals are not for this thread. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  started = pthread_create(&thread, NULL, run, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool start_engine(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  return started;
}
