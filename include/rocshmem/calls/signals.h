/* Signals.
 *
 * A signal is a symmetric uint64_t that a sender sets or adds to, and a receiver waits on. A call
 * with no suffix is made by one thread, a _wave call by all lanes of a wave, and a _wg call by all
 * threads of a workgroup, with equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the
 * context's team. Bad input ends the job with a message. */

/* rocshmem/detail/api/shmem/families_abi.h explains the macros of this list. */

/** reference/put_signal.hpp
 * Put with signal: copies local memory to another PE, and then updates a signal on that PE.
 *
 *   rocshmem_[ctx_]{putmem|TYPENAME_put}_signal[_nbi][_wave|_wg]
 *
 *   dest       A symmetric address: the caller's own pointer to the object that is written on `pe`.
 *   source     Any memory that the caller can read. If other threads wrote it, synchronise first.
 *   nelems     The number of elements, or of bytes for putmem. With 0, only the signal is sent.
 *   sig_addr   The symmetric address of the signal.
 *   signal     The value to store or to add.
 *   sig_op     ROCSHMEM_SIGNAL_SET or ROCSHMEM_SIGNAL_ADD.
 *
 * The signal changes atomically, once for the whole wave or workgroup. A receiver that sees the
 * change, as with rocshmem_signal_wait_until, also sees the data. The call returns when `source`
 * may be reused. An _nbi (non-blocking) call may return sooner, so leave its source unchanged until
 * rocshmem_quiet. */
#define RSM_PUT_SIGNAL(NAME, OPERATION, T, SIZE) \
  RSM_SCOPES(HD, NOTHING, void, NAME, \
      (T *dest, const T *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, \
       int pe), OPERATION, \
      (call, dest, source, rsm_bytes(nelems, SIZE), sig_addr, signal, sig_op, pe))
#define RSM_TYPED_PUT_SIGNAL(NAME, T, CODE) \
  RSM_PUT_SIGNAL(NAME##_put_signal, put_signal, T, sizeof(T)) \
  RSM_PUT_SIGNAL(NAME##_put_signal_nbi, put_signal_nbi, T, sizeof(T))
RSM_PUT_SIGNAL(putmem_signal, put_signal, void, 1)
RSM_PUT_SIGNAL(putmem_signal_nbi, put_signal_nbi, void, 1)
RSM_RMA_TYPES(RSM_TYPED_PUT_SIGNAL)

/** reference/signals.hpp
 * Signals without data: update a signal on any PE, and read or wait for the caller's own.
 *
 *   signal_add, signal_set   Atomically add or store `signal` at `sig_addr` on `pe`. The update
 *                            arrives after the earlier puts of the caller's wave to that PE, and is
 *                            certain to be complete after rocshmem_quiet or a barrier.
 *   signal_fetch             Returns the caller's own `*sig_addr`. The _wave and _wg forms give
 *                            every thread the same value.
 *   signal_wait_until        Waits until the caller's own `*sig_addr` compares with `cmp_value` as
 *                            `cmp` says, and returns the value that did. `cmp` is one of
 *                            ROCSHMEM_CMP_{EQ|NE|GT|GE|LT|LE}.
 *
 * After a fetch or a wait has seen an update, plain loads see the data that was put with it. */
RSM_CALLS(HD, NOTHING, void, signal_add, (uint64_t *sig_addr, uint64_t signal, int pe), Thread,
    signal, (call, sig_addr, signal, ROCSHMEM_SIGNAL_ADD, pe))
RSM_CALLS(HD, NOTHING, void, signal_set, (uint64_t *sig_addr, uint64_t signal, int pe), Thread,
    signal, (call, sig_addr, signal, ROCSHMEM_SIGNAL_SET, pe))
RSM_CALL(HD, VALUE, uint64_t, signal_fetch, (const uint64_t *sig_addr), Thread, signal_fetch,
    (call, sig_addr))
RSM_CALL(D, VALUE, uint64_t, signal_fetch_wave, (const uint64_t *sig_addr), Wave, signal_fetch,
    (call, sig_addr))
RSM_CALL(D, VALUE, uint64_t, signal_fetch_wg, (const uint64_t *sig_addr), Workgroup,
    signal_fetch, (call, sig_addr))
RSM_CALL(HD, VALUE, uint64_t, signal_wait_until,
    (uint64_t *sig_addr, int cmp, uint64_t cmp_value), Thread, wait_on_words,
    (call, true, RSM_FOR_VALUE, RSM_U64, sig_addr, 1, NULL, NULL, cmp, cmp_value, NULL))
