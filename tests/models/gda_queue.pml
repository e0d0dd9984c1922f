/* src/gda/queue.hpp: waves post more to one queue than it holds, across the wrap of its counts and
 * the turn of the completions' owner bit. A wave is one thread here, and a batch one entry of one
 * or two blocks. The NIC's own writes land in order. Staging and failed entries are left out. */

#define WAVES 2
#define BLOCKS 4
#define COMPLETION_SLOTS (2 * BLOCKS)
#define FIRST_BLOCK 253
#define FIRST_BATCH 14

#define RING(block) ((block) % BLOCKS)
#define DOORBELL(half) (BLOCKS + (half))
#define POSTED_RECORD DOORBELL(2)
#define CONSUMED_RECORD (POSTED_RECORD + 1)
#define PUBLISHED (POSTED_RECORD + 2)
#define POSTED (POSTED_RECORD + 3)
#define BATCHES (POSTED_RECORD + 4)
#define NEEDS_FENCE (POSTED_RECORD + 5)
#define WORDS (POSTED_RECORD + 6)
#define WRITERS WAVES
#include "memory.pml"

/* 8 bits of blocks above 4 of batches. */
#define MARK(blocks, batches) (((blocks) & 255) << 4 | (batches) & 15)
#define MARK_REACHED(mark, goal) ((((mark) - (goal)) & 2048) == 0)

/* A block holds its own number, so that the NIC can tell a stale one, then its wave and these. */
#define READS 1
#define FENCED 2
#define TWO_BLOCKS 4
#define CONTENT(block, flags) (((block) & 255) << 5 | _pid << 3 | (flags))

/* A completion holds the owner bit above its entry's first block. */
#define OWNER(index) (((index) & COMPLETION_SLOTS) != 0)
#define COMPLETION(index) completions[(index) % COMPLETION_SLOTS]
#define SUCCEEDED(index) (COMPLETION(index) >> 8 == OWNER(index))

short completions[COMPLETION_SLOTS];
short completed = MARK(FIRST_BLOCK, FIRST_BATCH);
byte reserved = FIRST_BLOCK;
byte executed = FIRST_BLOCK; /* The NIC has carried out every earlier block. */
bool started;

inline consume() {
  step = (due - seen) & 15;
  do
  :: atomic { step != 0 && !SUCCEEDED(seen + step - 1) -> step = step / 2 }
  :: atomic {
       step != 0 && SUCCEEDED(seen + step - 1);
       due = MARK(COMPLETION(seen + step - 1) + 1, seen + step)
     }
     atomic { completed = (completed == seen -> due : completed); step = 0; break }
  :: else -> break
  od
}

/* A look that can change nothing is not taken, so that a wait without end blocks. */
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
     :: !MARK_REACHED(seen, due) -> consume()
     :: else
     fi;
     atomic { seen = 0; due = 0 }
  od
}

inline publish() {
  release(fence_before_record);
  LOAD(PUBLISHED) == first || !KEEPS(turn_to_publish);
  atomic {
    store(CONSUMED_RECORD, completed & 15);
    store(POSTED_RECORD, after);
    release(fence_before_doorbell);
    store(DOORBELL(LOAD(BATCHES) % 2), 1);
    store(POSTED, MARK(first + 1, LOAD(BATCHES) + 1));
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

inline send(kind) {
  atomic {
    first = reserved;
    reserved = (reserved + (kind & TWO_BLOCKS -> 2 : 1)) & 255;
    after = reserved
  }
  if
  :: KEEPS(wait_for_room) -> await_mark(MARK(after - BLOCKS, 0))
  :: else
  fi;
  atomic {
    if
    :: !(kind & READS) && LOAD(NEEDS_FENCE) && KEEPS(fence_bit) -> flags = kind | FENCED
    :: else -> flags = kind
    fi;
    store(RING(first), CONTENT(first, flags));
    if
    :: kind & TWO_BLOCKS -> store(RING(first + 1), CONTENT(first + 1, 0))
    :: else
    fi
  }
  publish()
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
  :: _pid == 0 -> send(READS); send(TWO_BLOCKS)
  :: _pid == 1 -> send(TWO_BLOCKS); send(0)
  fi;
  drain()
}

#define ENTRY memory[RING(executed)]
#define IS_WRITTEN(block) (memory[RING(block)] >> 5 == ((block) & 255))
#define ITS_WAVE (1 << (ENTRY >> 3 & 3))

inline execute() {
  assert(IS_WRITTEN(executed) && (!(ENTRY & TWO_BLOCKS) || IS_WRITTEN(executed + 1)));
  reading = (ENTRY & FENCED -> 0 : reading);
  if
  :: ENTRY & READS -> reading = reading | ITS_WAVE
  :: else -> assert(!(reading & ITS_WAVE)) /* A write must not pass its wave's read. */
  fi;
  assert(((produced - memory[CONSUMED_RECORD]) & 15) < COMPLETION_SLOTS);
  COMPLETION(produced) = OWNER(produced) << 8 | executed;
  produced++;
  executed = (executed + (ENTRY & TWO_BLOCKS -> 2 : 1)) & 255
}

inline read_record() {
  assert(REACHED(memory[POSTED_RECORD], limit));
  limit = memory[POSTED_RECORD]
}

inline hear(half) {
  d_step { memory[DOORBELL(half)] != 0 -> memory[DOORBELL(half)] = 0; read_record() }
}

/* It reads the record at a doorbell, and may do so whenever it is at work. */
active proctype Nic() {
  byte limit = FIRST_BLOCK, produced = FIRST_BATCH;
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
    for (earlier : FIRST_BATCH - COMPLETION_SLOTS .. FIRST_BATCH - 1) {
      COMPLETION(earlier) = OWNER(earlier) << 8
    }
    memory[POSTED_RECORD] = FIRST_BLOCK;
    memory[CONSUMED_RECORD] = FIRST_BATCH;
    memory[PUBLISHED] = FIRST_BLOCK;
    memory[POSTED] = completed;
    memory[BATCHES] = FIRST_BATCH;
    started = true;
    run Landing()
  }
}
