/* The LL protocol of a grid (src/coll/protocol/grid_ll.hpp): three calls in a row, each of which is
 * a one-shot reduction, a two-shot one or a one-shot broadcast. A workgroup is one thread here, and
 * takes one column. It reads the call's number from the count that its member's workgroups share.
 * A packet is one word, since ll.pml has the second. Giving up for the direct protocol is left out. */

#define PES 2
#define WORKGROUPS 2
#define CALLS 3
#define PACKET(on, shot, at) (((buffer * PES + (on)) * 2 + (shot)) * WORKGROUPS + (at))
#define WORDS (2 * PES * 2 * WORKGROUPS)
#define WRITERS (PES * WORKGROUPS)
#include "memory.pml"

#define ME (_pid / WORKGROUPS)
#define OTHER (1 - ME)
#define IS_FIRST (_pid % WORKGROUPS == 0)
/* The members' grids differ, so a column meets another workgroup in each call. */
#define COLUMN ((_pid + ME * calls) % WORKGROUPS)
#define WHOLE_CALL 16
#define ROOT 0

#define FLAGGED(shot) (number << 8 | (calls * 2 + (shot)) * WORKGROUPS + COLUMN)
#define FRESH(half, at) (LOAD(PACKET(ME, half, at)) >> 8 == number)

mtype = { undecided, one_shot, two_shot, broadcast };
mtype kind[CALLS] = undecided;
byte progress[PES]; /* WHOLE_CALL for each call that has ended, and the shares of the running one */
byte returned[PES]; /* calls by single workgroups, which the stream or the grid's barrier counts */

#define send(half, shot) store(PACKET(OTHER, half, COLUMN), FLAGGED(shot))
#define receive(half, shot) \
  FRESH(half, COLUMN); assert(LOAD(PACKET(ME, half, COLUMN)) == FLAGGED(shot))

inline begin() {
  returned[ME] >= calls * WORKGROUPS || !KEEPS(wait_for_last_call);
  number = progress[ME] / WHOLE_CALL + 1;
  if
  :: KEEPS(second_buffer) -> buffer = number % 2
  :: else
  fi;
  if
  :: kind[calls] == undecided -> kind[calls] = one_shot
  :: kind[calls] == undecided -> kind[calls] = two_shot
  :: kind[calls] == undecided -> kind[calls] = broadcast
  :: else
  fi
}

/* The shares add up to a whole call only when the last has come. */
inline finish() {
  if
  :: KEEPS(shares_of_count) ->
     progress[ME] = progress[ME] + (IS_FIRST -> WHOLE_CALL - (WORKGROUPS - 1) : 1)
  :: else -> progress[ME] = progress[ME] + (IS_FIRST -> WHOLE_CALL : 0)
  fi;
  returned[ME]++;
  /* Forgetting what no workgroup will read again keeps the search small. */
  if
  :: returned[0] >= (calls + 1) * WORKGROUPS && returned[1] >= (calls + 1) * WORKGROUPS ->
     kind[calls] = undecided
  :: else
  fi;
  calls++
}

active [WRITERS] proctype Workgroup() {
  byte calls, number, buffer, last_half;
  if
  :: KEEPS(second_half) -> last_half = 1
  :: else
  fi;
  do
  :: atomic {
       calls < CALLS;
       begin();
       if
       :: kind[calls] != broadcast || ME == ROOT || COLUMN == 0 -> send(0, 0)
       :: else
       fi
     }
     if
     :: atomic { kind[calls] == one_shot -> receive(0, 0); finish() }
     :: atomic { kind[calls] == two_shot -> receive(0, 0); send(last_half, 1) }
        atomic { receive(last_half, 1); finish() }
     :: atomic { kind[calls] == broadcast && ME != ROOT -> receive(0, 0); finish() }
     :: atomic {
          kind[calls] == broadcast && ME == ROOT;
          FRESH(0, 0) || !KEEPS(hearing_from_all);
          finish()
        }
     fi
  :: else -> break
  od
}

init { run Landing() }
