/* One channel of the multinode protocol (src/coll/protocol/multinode_channel.hpp), through an
 * allreduce of more rounds than it has slots. Members 0 and 1 share a node, and 2 is alone on its
 * own. Only member 0's piece and member 2's have data here. Member 0 is the gateway of the second,
 * so member 1 only gives operands and reads results. A piece is one word, which holds its round.
 *
 * The network delivers a member's puts and flags in order, at any time, and reads a put's source
 * only then. Stores within a node land at once; pipeline.pml models their fences. */

#define WORDS 1
#define WRITERS 1
#include "memory.pml"

#define LAG 1
#define MOST_SLOTS (2 * LAG + 1)
#define ROUNDS (MOST_SLOTS + 2)
#define TURNS (ROUNDS + 2 * LAG)

#define OPERANDS 1
#define PARTIALS 2
#define RESULTS 3
#define ARRIVALS 4
#define STEP(turn, stage) ((turn) * 4 + (stage))

/* The kinds of staged piece. A side is 0 for member 0, and 1 for member 2. */
#define OUTGOING 0
#define INCOMING 1
#define OWN_RESULT 2
#define OTHER_RESULT 3
#define AT(side, kind, round) (((side) * 4 + (kind)) * MOST_SLOTS + (round) % slots)
#define IS_ROUND(turn, lags) ((turn) >= (lags) * LAG && (turn) - (lags) * LAG < ROUNDS)
#define DATA(round) ((round) + 1)

byte staged[8 * MOST_SLOTS];
byte operand[2];        /* member 1's, on member 0 */
byte remote_flag[2];    /* by the receiving side */
byte local_flag[2];     /* by the receiving member */
byte slots, operand_slots;

/* Each message is a put and then its flag. */
chan wire[2] = [2 * MOST_SLOTS] of { byte, byte, byte };

inline sync_node(member, step) {
  local_flag[1 - member] = step;
  local_flag[member] >= step
}

proctype Network(bit side) {
  byte from, to, step;
end:
  do
  :: atomic {
       wire[side] ? from, to, step;
       staged[to] = staged[from];
       remote_flag[1 - side] = step;
       from = 0; to = 0; step = 0
     }
  od
}

proctype Finisher(bit side) {
  byte turn;
  do
  :: turn < TURNS ->
     if
     :: IS_ROUND(turn, 0) ->
        if
        :: side == 0 ->
           sync_node(0, STEP(turn, OPERANDS));
           assert(operand[turn % operand_slots] == DATA(turn))
        :: else
        fi;
        atomic {
          staged[AT(side, OUTGOING, turn)] = DATA(turn);
          wire[side] ! AT(side, OUTGOING, turn), AT(1 - side, INCOMING, turn), STEP(turn, PARTIALS)
        }
     :: else
     fi;
     if
     :: IS_ROUND(turn, 1) ->
        remote_flag[side] >= STEP(turn - LAG, PARTIALS) || !KEEPS(wait_for_partial);
        atomic {
          assert(staged[AT(side, INCOMING, turn - LAG)] == DATA(turn - LAG));
          staged[AT(side, OWN_RESULT, turn - LAG)] = DATA(turn - LAG);
          wire[side] ! AT(side, OWN_RESULT, turn - LAG), AT(1 - side, OTHER_RESULT, turn - LAG),
                       STEP(turn, RESULTS)
        }
     :: else
     fi;
     if
     :: IS_ROUND(turn, 2) ->
        remote_flag[side] >= STEP(turn - LAG, RESULTS) || !KEEPS(wait_for_result);
        if
        :: side == 0 -> sync_node(0, STEP(turn, ARRIVALS))
        :: else
        fi;
        assert(staged[AT(side, OTHER_RESULT, turn - 2 * LAG)] == DATA(turn - 2 * LAG))
     :: else
     fi;
     turn++
  :: else -> break
  od
}

proctype Reader() {
  byte turn;
  do
  :: turn < TURNS ->
     if
     :: IS_ROUND(turn, 0) ->
        operand[turn % operand_slots] = DATA(turn);
        sync_node(1, STEP(turn, OPERANDS))
     :: else
     fi;
     if
     :: IS_ROUND(turn, 2) ->
        local_flag[0] = STEP(turn, ARRIVALS);
        local_flag[1] >= STEP(turn, ARRIVALS) || !KEEPS(wait_for_gateway);
        assert(staged[AT(0, OWN_RESULT, turn - 2 * LAG)] == DATA(turn - 2 * LAG) &&
               staged[AT(0, OTHER_RESULT, turn - 2 * LAG)] == DATA(turn - 2 * LAG))
     :: else
     fi;
     turn++
  :: else -> break
  od
}

init {
  atomic {
    if :: KEEPS(last_slot) -> slots = MOST_SLOTS :: else -> slots = MOST_SLOTS - 1 fi;
    if :: KEEPS(second_operand_slot) -> operand_slots = 2 :: else -> operand_slots = 1 fi;
    run Network(0);
    run Network(1);
    run Finisher(0);
    run Finisher(1);
    run Reader()
  }
}
