/* The handshake of the multinode protocol (src/coll/protocol/multinode.hpp): two barriers in a row
 * on a team that spans nodes. PE 0 is the leader of PE 1, and PE 2 is alone on its node. On PE 0 a
 * workgroup of two lanes makes the first call, and its second lane alone makes the next. PE 1 may
 * give a different digest in the first call.
 *
 * Stores land at once here. direct.pml models the fences. */

#define PES 3
#define WORDS 1
#define WRITERS 1
#include "memory.pml"

/* A handshake's word holds its count, the mismatch bit, and a digest of one bit. */
#define NUMBER(word) ((word) & 3)
#define MISMATCH 4
#define DIGEST 8

byte handshakes[PES * PES * 2];
byte count[PES];   /* of the team's calls that have ended */
byte entered[PES]; /* the calls that each has begun */
bit digests_differ, synced, stored;
bool two_slots;
bit verdicts; /* whose slots take the leader's verdict */

#define SLOT(on, from) handshakes[((on) * PES + (from)) * 2 + (two_slots -> word & 1 : 0)]

inline notify(member, sender) { SLOT(member, sender) = word }

inline await(member) {
  atomic {
    NUMBER(SLOT(pe, member)) == NUMBER(word);
    if
    :: (SLOT(pe, member) & DIGEST) != (word & DIGEST) -> word = word | MISMATCH
    :: (SLOT(pe, member) & DIGEST) == (word & DIGEST) && (SLOT(pe, member) & MISMATCH) != 0 ->
       if :: KEEPS(passing_on_mismatch) -> word = word | MISMATCH :: else fi
    :: else
    fi
  }
}

inline handshake(call) {
  atomic {
    entered[pe] = call;
    word = count[pe] + 1 + (pe == 1 && call == 1 && digests_differ -> DIGEST : 0)
  }
  if
  :: pe == 0 -> notify(1, 0); await(1); notify(2, 0); await(2); notify(1, verdicts)
  :: pe == 1 -> notify(0, 1); await(0); await(verdicts)
  :: pe == 2 -> notify(0, 2); await(0)
  fi;
  assert(entered[0] >= call && entered[1] >= call && entered[2] >= call);
  assert(((word & MISMATCH) != 0) == (call == 1 && digests_differ))
}

proctype Member(byte pe) {
  byte word;
  handshake(1);
  count[pe] = 1;
  handshake(2)
}

proctype FirstLane() {
  byte pe, word;
  handshake(1);
  synced = 1;
  count[pe] = 1;
  stored = 1
}

proctype SecondLane() {
  byte pe, word;
  synced;
  stored || !KEEPS(sync_after_count);
  handshake(2)
}

init {
  atomic {
    if :: digests_differ = 1 :: skip fi;
    if :: KEEPS(second_slot) -> two_slots = true :: else fi;
    if :: KEEPS(slot_for_verdict) -> verdicts = 1 :: else fi;
    run FirstLane();
    run SecondLane();
    run Member(1);
    run Member(2)
  }
}
