/* Memory in which a store stays pending, seen only by its writer, and lands at any time and in any
 * order until the writer's next release. A second store to one word waits for the first.
 *
 * A load sees all that has landed, so a missing acquire does not show here. A wait blocks, so Spin
 * reports a hang as an invalid end state. Atomic blocks only keep the search small: others
 * run where one waits in a release, and its stores still land one by one.
 *
 * A model defines WORDS and WRITERS, and starts its writers first. Words hold 0 to 32766. */

short memory[WORDS];
short pending[WRITERS * WORDS]; /* the value plus 1, or 0 */
byte pending_of[WRITERS], pending_in_all;

#define OWN(word) pending[_pid * WORDS + (word)]
#define LOAD(word) (OWN(word) != 0 -> OWN(word) - 1 : memory[word])

/* False for the part of the protocol that the variable OMIT names, so that one verifier serves for
 * every omission. Without the parentheses, Spin takes a call for a side effect. */
#define KEEPS(part) c_expr { (keeps)(#part) }

c_code {
  static int keeps(const char *part) {
    static const char *omitted;
    if (omitted == NULL)
      omitted = getenv("OMIT") ? getenv("OMIT") : "";
    return strcmp(part, omitted) != 0;
  }
}

#define store(word, value) \
  d_step { OWN(word) == 0; OWN(word) = (value) + 1; pending_of[_pid]++; pending_in_all++ }

#define release(part) if :: KEEPS(part) -> pending_of[_pid] == 0 :: else fi

/* Counters have 8 bits, and start just short of the wrap. */
#define REACHED(count, goal) ((((count) - (goal)) & 128) == 0)

proctype Landing() {
  byte skipped, at;
end:
  do
  :: atomic {
       pending_in_all > 0;
       do
       :: skipped + 1 < pending_in_all -> skipped++
       :: break
       od;
       skip; /* A break may not jump into a d_step. */
       d_step {
         do
         :: pending[at] == 0 -> at++
         :: pending[at] != 0 && skipped > 0 -> at++; skipped--
         :: else -> break
         od;
         memory[at % WORDS] = pending[at] - 1;
         pending[at] = 0;
         pending_of[at / WORDS]--;
         pending_in_all--;
         at = 0
       }
     }
  od
}
