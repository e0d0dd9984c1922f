/* src/coll/greeting.hpp and hosts.hpp: two barriers in a row on a team that spans hosts. PE 0 leads
 * PE 1, and PE 2 is alone on its host. On PE 0 a workgroup of two lanes makes the first call, and
 * its second lane alone the next. PE 1 may give another digest in the first.
 *
 * Stores land at once: barrier.pml has the fences. */

#define PES 3
#define WORDS 1
#define WRITERS 1
#include "memory.pml"

/* A greeting is its number, whether the sender has heard of another digest, and its own. */
#define NUMBER(word) ((word) & 3)
#define HEARD 4
#define ODD 8

byte greetings[PES * PES * 2];
byte count[PES];   /* of the team's calls that have ended */
byte entered[PES]; /* the calls that each has begun */
bit odd_digest, synced, stored;
bool two_places;

#define PLACE(on, from) greetings[((on) * PES + (from)) * 2 + (two_places -> word & 1 : 0)]

inline tell(member) { PLACE(member, pe) = word }

inline await(member) {
  atomic {
    NUMBER(PLACE(pe, member)) == NUMBER(word);
    if
    :: (PLACE(pe, member) & ODD) != (word & ODD) -> word = word | HEARD
    :: (PLACE(pe, member) & ODD) == (word & ODD) && (PLACE(pe, member) & HEARD) != 0 ->
       if :: KEEPS(word_of_another) -> word = word | HEARD :: else fi
    :: else
    fi
  }
}

inline greet(call) {
  atomic {
    entered[pe] = call;
    word = count[pe] + 1 + (pe == 1 && call == 1 && odd_digest -> ODD : 0)
  }
  if
  :: pe == 0 -> await(1); tell(2); await(2); tell(1)
  :: pe == 1 -> tell(0); await(0)
  :: pe == 2 -> tell(0); await(0)
  fi;
  assert(entered[0] >= call && entered[1] >= call && entered[2] >= call);
  assert(((word & HEARD) != 0) == (call == 1 && odd_digest))
}

proctype Member(byte pe) {
  byte word;
  greet(1);
  count[pe] = 1;
  greet(2)
}

proctype FirstLane() {
  byte pe, word;
  greet(1);
  synced = 1;
  count[pe] = 1;
  stored = 1
}

proctype SecondLane() {
  byte pe, word;
  synced;
  stored || !KEEPS(sync_after_count);
  greet(2)
}

init {
  atomic {
    if :: odd_digest = 1 :: skip fi;
    if :: KEEPS(second_place) -> two_places = true :: else fi;
    run FirstLane();
    run SecondLane();
    run Member(1);
    run Member(2)
  }
}
