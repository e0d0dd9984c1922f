/* One channel of the pipeline (src/coll/protocol/pipeline.hpp), through a call of three steps and
 * two calls of one. Channels share no memory, and a channel is one thread on each member here. A
 * part is one word. The direct protocol's entry, which direct.pml has, is a plain barrier. */

#define PES 2
#define CALLS 3
#define STEPS (calls == 1 -> 3 : 1)
#define FLAG(on, from) ((on) * PES + (from))
#define PART(on, from) ((1 + buffer) * PES * PES + FLAG(on, from))
#define WORDS (3 * PES * PES)
#define WRITERS PES
#include "memory.pml"

#define OTHER (1 - _pid)
#define DATA (calls * 16 + steps)
#define COUNT (upper_half + steps + 1)
#define SEEN LOAD(FLAG(_pid, OTHER))

byte entered[PES];

inline enter() {
  atomic {
    calls++;
    entered[_pid] = calls;
    steps = 0;
    buffer = 0;
    if
    :: KEEPS(call_in_flag) -> upper_half = calls * 16
    :: else
    fi
  }
  entered[OTHER] >= calls || !KEEPS(wait_at_entry)
}

inline exchange() {
  atomic { release(fence_before_flag); store(FLAG(OTHER, _pid), COUNT) }
  SEEN == COUNT || (SEEN == COUNT + 1 && KEEPS(room_for_next_step)) || !KEEPS(wait_for_flag)
}

active [PES] proctype Channel() {
  byte calls, steps, buffer, upper_half;
  do
  :: calls < CALLS ->
     enter();
     do
     :: steps < STEPS ->
        store(PART(OTHER, _pid), DATA);
        exchange();
        atomic {
          assert(LOAD(PART(_pid, OTHER)) == DATA);
          steps++;
          if
          :: KEEPS(second_buffer) -> buffer = steps % 2
          :: else
          fi
        }
     :: else -> break
     od
  :: else -> break
  od
}

init { run Landing() }
