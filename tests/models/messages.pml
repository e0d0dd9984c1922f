/* One flow of a communicator's messages (src/comm/message_kernel.h), through two launches of three
 * pieces each. Flows share no memory, and a flow is one thread on each side here. A slot is one word.
 */

#define SLOTS 2
#define PIECES 3
#define LAUNCHES 2
#define SLOT(n) ((n) % SLOTS)
#define FLAG(n) (SLOTS + (n) % SLOTS)
#define TAKEN (2 * SLOTS)
#define WORDS (2 * SLOTS + 1)
#define WRITERS 2
#include "memory.pml"

bool sender_has_left;

active proctype Sender() {
  byte pieces;
  do
  :: pieces < LAUNCHES * PIECES ->
     pieces - LOAD(TAKEN) < SLOTS || !KEEPS(wait_for_slot);
     store(SLOT(pieces), 100 + pieces);
     atomic { release(fence_before_flag); store(FLAG(pieces), pieces + 1); pieces++ }
     pieces % PIECES != 0 || LOAD(TAKEN) == pieces || !KEEPS(wait_for_last_taken)
  :: else -> break
  od;
  sender_has_left = true
}

active proctype Receiver() {
  byte pieces;
  do
  :: pieces < LAUNCHES * PIECES ->
     LOAD(FLAG(pieces)) == pieces + 1 || (LOAD(FLAG(pieces)) != 0 && !KEEPS(number_in_flag));
     assert(LOAD(SLOT(pieces)) == 100 + pieces);
     atomic { pieces++; assert(!sender_has_left); store(TAKEN, pieces) }
  :: else -> break
  od
}

init { run Landing() }
