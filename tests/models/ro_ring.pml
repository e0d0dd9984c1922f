/* src/ro/ring_abi.h: producers pass more through the ring than it holds, across its end and
 * the wrap of its positions. Each has a peer of its own, so commands complete out of order.
 * Strides, data that the proxy reaches itself and commands of several messages are left out. */

#define PRODUCERS 3
#define CAPACITY 4
#define FIRST_POSITION 255

/* A staged command takes two slots, and its data lies where the second one's state would. The last
 * slot's lies in the spare room. */
#define STATE(position) ((position) % CAPACITY)
#define DATA(position) (STATE(position) + 1)
#define BODY(position) (CAPACITY + 1 + STATE(position))
#define COMPLETED (2 * CAPACITY + 1)
#define FREED (COMPLETED + 1)
#define SEEN_FREED (COMPLETED + 2)
#define WORDS (COMPLETED + 3)
#define WRITERS (PRODUCERS + 1)
#include "memory.pml"

#define EMPTY 0
#define POSTED 1
#define ANSWERED 2
#define RELEASED 3

#define INLINE_PUT 1
#define STAGED_PUT 2
#define STAGED_GET 3
#define SLOTS(kind) (kind == INLINE_PUT -> 1 : 2)

/* A body holds the kind and the peer. Peer n's word must come to hold VALUE(n). */
#define KIND_AT(position) (LOAD(BODY(position)) % 4)
#define PEER_AT(position) (LOAD(BODY(position)) / 4)
#define VALUE(peer) (10 + (peer))

byte reserved = FIRST_POSITION;
byte remote[PRODUCERS];
bool started;

inline take_slots(kind) {
  atomic { position = reserved; reserved = (reserved + SLOTS(kind)) & 255; goal = reserved }
  atomic {
    if
    :: REACHED(LOAD(SEEN_FREED), goal - CAPACITY) || !KEEPS(wait_for_room)
    :: else -> REACHED(LOAD(FREED), goal - CAPACITY); store(SEEN_FREED, LOAD(FREED))
    fi;
    goal = 0
  }
}

inline post(kind) {
  store(BODY(position), _pid * 4 + kind);
  release(fence_before_posting);
  store(STATE(position), POSTED)
}

inline put(kind) {
  take_slots(kind);
  atomic {
    if
    :: kind == STAGED_PUT -> store(DATA(position), VALUE(_pid))
    :: else
    fi;
    post(kind);
    position = 0
  }
}

inline get() {
  take_slots(STAGED_GET);
  atomic { post(STAGED_GET) }
  LOAD(STATE(position)) == ANSWERED;
  atomic {
    assert(LOAD(DATA(position)) == VALUE(_pid));
    pending_of[_pid] == 0; /* This release is for the load, which is never late here. */
    store(STATE(position), RELEASED);
    position = 0
  }
}

inline quiet() {
  goal = reserved;
  atomic { REACHED(LOAD(COMPLETED), goal); assert(remote[_pid] == VALUE(_pid)); goal = 0 }
}

active [PRODUCERS] proctype Producer() {
  byte position, goal;
  started;
  if
  :: _pid == 0 -> put(INLINE_PUT); get()
  :: _pid == 1 -> put(STAGED_PUT); quiet()
  :: _pid == 2 -> put(INLINE_PUT)
  fi
}

/* A request takes effect only as its reply or ack comes, which is the latest it can. */
chan wire[PRODUCERS] = [2] of { byte, byte, byte }; /* position, kind, value */
bool in_flight[CAPACITY];

#define CAN_ISSUE (((issued - freed) & 255) < CAPACITY && LOAD(STATE(issued)) != EMPTY)
#define CAN_COMPLETE (completed != issued && !in_flight[STATE(completed)])
#define CAN_FREE (freed != completed && (LOAD(STATE(freed)) != ANSWERED || !KEEPS(wait_for_reader)))

inline issue() {
  kind = KIND_AT(issued);
  assert(LOAD(STATE(issued)) == POSTED && kind != 0);
  value = (kind == STAGED_PUT -> LOAD(DATA(issued)) : VALUE(PEER_AT(issued)));
  assert(value == VALUE(PEER_AT(issued)));
  wire[PEER_AT(issued)] ! issued, kind, value;
  in_flight[STATE(issued)] = true;
  issued = (issued + SLOTS(kind)) & 255;
  kind = 0; value = 0
}

inline take_reply(peer) {
  wire[peer] ? position, kind, value;
  if
  :: kind == STAGED_GET ->
     store(DATA(position), remote[peer]);
     release(fence_before_answering);
     store(STATE(position), ANSWERED)
  :: else -> remote[peer] = value
  fi;
  in_flight[STATE(position)] = false;
  position = 0; kind = 0; value = 0
}

inline retire() {
  do
  :: CAN_COMPLETE -> completed = (completed + SLOTS(KIND_AT(completed))) & 255
  :: else -> break
  od;
  do
  :: CAN_FREE ->
     kind = KIND_AT(freed);
     store(STATE(freed), EMPTY);
     if
     :: kind != INLINE_PUT && KEEPS(clearing_of_data) -> store(STATE(freed + 1), EMPTY)
     :: else
     fi;
     freed = (freed + SLOTS(kind)) & 255;
     kind = 0
  :: else -> break
  od;
  release(fence_before_freeing);
  store(COMPLETED, completed);
  release(fence_before_freeing);
  store(FREED, freed)
}

active proctype Proxy() {
  byte issued = FIRST_POSITION, completed = FIRST_POSITION, freed = FIRST_POSITION;
  byte position, kind, value;
  started;
end:
  do
  :: atomic { CAN_ISSUE -> issue() }
  :: atomic { take_reply(0) }
  :: atomic { take_reply(1) }
  :: atomic { take_reply(2) }
  :: atomic { CAN_COMPLETE || CAN_FREE -> retire() }
  od
}

init {
  atomic {
    memory[COMPLETED] = FIRST_POSITION;
    memory[FREED] = FIRST_POSITION;
    memory[SEEN_FREED] = FIRST_POSITION;
    started = true;
    run Landing()
  }
}
