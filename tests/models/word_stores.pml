/* The kernel that stores words for RO's proxy, and its cancellation: platform/nvidia/word_stores.h.
 * The host writes a word twice, and then once more without the kernel. No write may be lost, and
 * none may undo a later one. */
#define STATE 0
#define IS_CANCELLED 1
#define WORD 2
#define WORDS 3
#define WRITERS 2
#include "memory.pml"

#define SKIPPED 0
#define QUEUED 1
#define STARTED 2
#define STORED 3

byte listed;   /* the value in the list of words */
byte launches; /* that have not started */

active proctype Host() {
  byte value = 1;
  bool has_launched;
  do
  :: value <= 3 ->
     has_launched = false;
     if
     :: KEEPS(wait_for_last_kernel) ->
        has_launched = value < 3 && (memory[STATE] == STORED || memory[STATE] == SKIPPED)
     :: else -> has_launched = value < 3
     fi;
     if
     :: has_launched ->
        /* A launch makes the host's stores visible. */
        d_step { listed = value; memory[STATE] = QUEUED; memory[IS_CANCELLED] = 0; launches++ }
        store(IS_CANCELLED, 1);
        release(fence_after_cancel);
        if
        :: KEEPS(wait_for_end) -> memory[STATE] != STARTED
        :: else
        fi
     :: else
     fi;
     if
     :: has_launched && memory[STATE] == STORED
     :: else -> memory[WORD] = value /* by the copy engine */
     fi;
     assert(memory[WORD] == value);
     pending_of[_pid] == 0;
     value++
  :: else -> break
  od;
  timeout;
  assert(memory[WORD] == 3)
}

active proctype Kernels() {
end:
  do
  :: launches > 0 ->
     launches--;
     store(STATE, STARTED);
     release(fence_after_start);
     if
     :: memory[IS_CANCELLED] -> store(STATE, SKIPPED)
     :: else ->
        store(WORD, listed);
        release(fence_before_end);
        store(STATE, STORED)
     fi;
     pending_of[_pid] == 0
  od
}

init { run Landing() }
