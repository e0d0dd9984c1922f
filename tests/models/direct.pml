/* The direct protocol (src/coll/protocol/direct.hpp): a barrier, and then a collective that reads
 * every source and writes a dest. A member is one thread here. Entry payloads, and a grid's count
 * of finished workgroups, are left out. */

#define PES 3
#define ENTERED(on, from) ((on) * PES + (from))
#define DONE(on, from) (PES * PES + ENTERED(on, from))
#define SOURCE(on) (2 * PES * PES + (on))
#define DEST(on) (SOURCE(PES) + (on))
#define WORDS DEST(PES)
#define WRITERS PES
#include "memory.pml"

/* A member also sets a flag on itself, which it sees at once. */
#define NEXT ((_pid + 1) % PES)
#define PREVIOUS ((_pid + 2) % PES)
#define set_flag(FLAG) store(FLAG(NEXT, _pid), calls); store(FLAG(PREVIOUS, _pid), calls)
#define await(FLAG) LOAD(FLAG(_pid, NEXT)) >= calls && LOAD(FLAG(_pid, PREVIOUS)) >= calls

inline enter() {
  atomic { calls++; release(fence_at_entry); set_flag(ENTERED) }
  await(ENTERED)
}

inline leave() {
  atomic { release(fence_at_exit); set_flag(DONE) }
  await(DONE) || !KEEPS(wait_at_exit)
}

active [PES] proctype Member() {
  byte calls;
  store(SOURCE(_pid), 1);
  enter();
  atomic {
    assert(LOAD(SOURCE(NEXT)) >= 1 && LOAD(SOURCE(PREVIOUS)) >= 1);
    store(SOURCE(_pid), 2)
  }
  enter();
  atomic {
    assert(LOAD(SOURCE(NEXT)) == 2 && LOAD(SOURCE(PREVIOUS)) == 2);
    store(DEST(NEXT), 2)
  }
  leave();
  atomic {
    assert(LOAD(DEST(_pid)) == 2);
    store(SOURCE(_pid), 3) /* The caller may use its buffer again. */
  }
}

init { run Landing() }
