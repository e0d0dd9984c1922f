/* src/gda/send_queue.hpp: waves post more to one send queue than it holds, across the wrap of its
 * counts and the flip of the CQEs' owner bit. A wave is one thread here, and a batch one WQE of one
 * or two WQEBBs. The NIC's own writes land in order. Staging and failed WQEs are left out. */

#define WAVES 2
#define WQEBBS 4
#define CQE_COUNT (2 * WQEBBS)
#define FIRST_WQEBB 253
#define FIRST_BATCH 14

#define RING(wqebb) ((wqebb) % WQEBBS)
#define DOORBELL(half) (WQEBBS + (half))
#define SQ_DBREC DOORBELL(2)
#define CQ_DBREC (SQ_DBREC + 1)
#define PUBLISHED (SQ_DBREC + 2)
#define POSTED (SQ_DBREC + 3)
#define BATCHES (SQ_DBREC + 4)
#define NEEDS_FENCE (SQ_DBREC + 5)
#define WORDS (SQ_DBREC + 6)
#define WRITERS WAVES
#include "memory.pml"

/* 8 bits of WQEBBs above 4 of batches. */
#define MARK(wqebbs, batches) (((wqebbs) & 255) << 4 | (batches) & 15)
#define MARK_REACHED(mark, goal) ((((mark) - (goal)) & 2048) == 0)

/* A WQEBB holds its own number, so that the NIC can tell a stale one, then its wave and these. */
#define READS 1
#define FENCED 2
#define TWO_WQEBBS 4
#define CONTENT(wqebb, flags) (((wqebb) & 255) << 5 | _pid << 3 | (flags))

/* A CQE holds the owner bit above its WQE's first WQEBB. */
#define OWNER(index) (((index) & CQE_COUNT) != 0)
#define CQE(index) cqes[(index) % CQE_COUNT]
#define SUCCEEDED(index) (CQE(index) >> 8 == OWNER(index))

short cqes[CQE_COUNT];
short completed = MARK(FIRST_WQEBB, FIRST_BATCH);
byte reserved = FIRST_WQEBB;
byte executed = FIRST_WQEBB; /* The NIC has carried out every earlier WQEBB. */
bool started, ringing;
/* Only the ringer writes these, so they land at once here. */
short rung = MARK(FIRST_WQEBB, FIRST_BATCH);
bit next_half;

inline poll_cq() {
  step = (due - seen) & 15;
  do
  :: atomic { step != 0 && !SUCCEEDED(seen + step - 1) -> step = step / 2 }
  :: atomic {
       step != 0 && SUCCEEDED(seen + step - 1);
       due = MARK(CQE(seen + step - 1) + 1, seen + step)
     }
     atomic { completed = (completed == seen -> due : completed); step = 0; break }
  :: else -> break
  od
}

/* A poll that can change nothing is not made, so that an endless wait is a deadlock. */
inline await_mark(goal) {
  do
  :: MARK_REACHED(completed, goal) -> break
  :: atomic {
       !MARK_REACHED(completed, goal) && !MARK_REACHED(completed, LOAD(POSTED)) &&
           SUCCEEDED(completed);
       seen = completed
     }
     due = LOAD(POSTED);
     if
     :: !MARK_REACHED(seen, due) -> poll_cq()
     :: else
     fi;
     atomic { seen = 0; due = 0 }
  od
}

inline publish() {
  release(fence_before_record);
  LOAD(PUBLISHED) == first || !KEEPS(turn_to_publish);
  atomic {
    awaited = MARK(first + 1, LOAD(BATCHES) + 1);
    store(POSTED, awaited);
    store(BATCHES, LOAD(BATCHES) + 1);
    if
    :: flags & (READS | FENCED) -> store(NEEDS_FENCE, flags & READS)
    :: else
    fi;
    release(fence_before_next_batch);
    store(PUBLISHED, after);
    first = 0; flags = 0
  }
}

#define LAST_WQEBB (((due >> 4) - 1) & 255)

inline ring() {
  if
  :: ringing && MARK_REACHED(rung, awaited) -> awaited = 0
  :: atomic {
       !ringing || !KEEPS(one_ringer);
       ringing = true;
       awaited = 0;
       due = LOAD(POSTED)
     }
     atomic {
       if
       :: due != rung ->
          store(CQ_DBREC, completed & 15);
          store(SQ_DBREC, (LAST_WQEBB + (LOAD(RING(LAST_WQEBB)) & TWO_WQEBBS -> 2 : 1)) & 255);
          release(fence_before_doorbell);
          store(DOORBELL(next_half), 1);
          next_half = 1 - next_half;
          rung = due
       :: else
       fi;
       pending_of[_pid] == 0;
       ringing = false;
       due = 0
     }
  fi
}

inline send(kind) {
  atomic {
    first = reserved;
    reserved = (reserved + (kind & TWO_WQEBBS -> 2 : 1)) & 255;
    after = reserved
  }
  if
  :: KEEPS(wait_for_room) -> await_mark(MARK(after - WQEBBS, 0))
  :: else
  fi;
  atomic {
    if
    :: !(kind & READS) && LOAD(NEEDS_FENCE) && KEEPS(fence_bit) -> flags = kind | FENCED
    :: else -> flags = kind
    fi;
    store(RING(first), CONTENT(first, flags));
    if
    :: kind & TWO_WQEBBS -> store(RING(first + 1), CONTENT(first + 1, 0))
    :: else
    fi
  }
  publish();
  ring()
}

inline drain() {
  awaited = LOAD(POSTED);
  await_mark(awaited);
  atomic { assert(REACHED(executed, after)); awaited = 0; after = 0 }
}

active [WAVES] proctype Wave() {
  byte first, after, flags, step;
  short seen, due, awaited;
  started;
  if
  :: _pid == 0 -> send(READS); send(TWO_WQEBBS)
  :: _pid == 1 -> send(TWO_WQEBBS); send(0)
  fi;
  drain()
}

#define WQE memory[RING(executed)]
#define IS_WRITTEN(wqebb) (memory[RING(wqebb)] >> 5 == ((wqebb) & 255))
#define ITS_WAVE (1 << (WQE >> 3 & 3))

inline execute() {
  assert(IS_WRITTEN(executed) && (!(WQE & TWO_WQEBBS) || IS_WRITTEN(executed + 1)));
  reading = (WQE & FENCED -> 0 : reading);
  if
  :: WQE & READS -> reading = reading | ITS_WAVE
  :: else -> assert(!(reading & ITS_WAVE)) /* A write must not pass its wave's read. */
  fi;
  assert(((produced - memory[CQ_DBREC]) & 15) < CQE_COUNT);
  CQE(produced) = OWNER(produced) << 8 | executed;
  produced++;
  executed = (executed + (WQE & TWO_WQEBBS -> 2 : 1)) & 255
}

inline read_record() {
  assert(REACHED(memory[SQ_DBREC], limit));
  limit = memory[SQ_DBREC]
}

inline hear(half) {
  d_step { memory[DOORBELL(half)] != 0 -> memory[DOORBELL(half)] = 0; read_record() }
}

/* The NIC reads the doorbell record at a doorbell, and may do so whenever it is at work. */
active proctype Nic() {
  byte limit = FIRST_WQEBB, produced = FIRST_BATCH;
  byte reading; /* the waves with a read since the last fence */
end:
  do
  :: hear(0)
  :: hear(1)
  :: d_step { executed != limit -> execute() }
  :: d_step { executed != limit -> read_record() }
  od
}

init {
  byte earlier;
  atomic {
    for (earlier : FIRST_BATCH - CQE_COUNT .. FIRST_BATCH - 1) {
      CQE(earlier) = OWNER(earlier) << 8
    }
    memory[SQ_DBREC] = FIRST_WQEBB;
    memory[CQ_DBREC] = FIRST_BATCH;
    memory[PUBLISHED] = FIRST_WQEBB;
    memory[POSTED] = completed;
    memory[BATCHES] = FIRST_BATCH;
    started = true;
    run Landing()
  }
}
