/* The LL protocol (src/coll/protocol/ll.hpp): calls in a row, in each of which every member sends
 * every other a packet of two words. There is no fence. The third call uses the first one's buffer
 * again. The clearing of the buffers before the 32-bit flags wrap is left out. */

#define PES 3
#define CALLS 3
#define PACKET(on, from, half) (((buffer * PES + (on)) * PES + (from)) * 2 + (half))
#define WORDS (2 * PES * PES * 2)
#define WRITERS PES
#include "memory.pml"

#define NEXT ((_pid + 1) % PES)
#define PREVIOUS ((_pid + 2) % PES)

#define FLAG (calls + 1)
#define PAYLOAD(from, half) ((calls * PES + (from)) * 2 + (half) + 1)
#define FLAGGED(half) (FLAG << 8 | PAYLOAD(_pid, half))
#define FRESH(from, half) (LOAD(PACKET(_pid, from, half)) >> 8 == FLAG)
#define INTACT(from, half) ((LOAD(PACKET(_pid, from, half)) & 255) == PAYLOAD(from, half))

inline send(to) {
  store(PACKET(to, _pid, 0), FLAGGED(0));
  store(PACKET(to, _pid, 1), FLAGGED(1))
}

inline receive(from) {
  atomic {
    FRESH(from, 0) && (FRESH(from, 1) || !KEEPS(second_flag));
    assert(INTACT(from, 0) && INTACT(from, 1))
  }
}

active [PES] proctype Member() {
  byte calls, buffer;
  do
  :: atomic { calls < CALLS -> send(NEXT); send(PREVIOUS) }
     receive(NEXT);
     atomic {
       receive(PREVIOUS);
       calls++;
       if
       :: KEEPS(second_buffer) -> buffer = calls % 2
       :: else
       fi
     }
  :: else -> break
  od
}

init { run Landing() }
