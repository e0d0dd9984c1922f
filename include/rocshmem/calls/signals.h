/* Signals. Whoever sees a signal's update also sees the data put with it. A wave or block
 * updates the word once. */

/* rocshmem_[ctx_]{TYPENAME_put|putmem}_signal[_nbi][_wave|_wg] */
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

RSM_CALLS(HD, NOTHING, void, signal_add, (uint64_t *sig_addr, uint64_t signal, int pe), Thread,
    signal, (call, sig_addr, signal, ROCSHMEM_SIGNAL_ADD, pe))
RSM_CALLS(HD, NOTHING, void, signal_set, (uint64_t *sig_addr, uint64_t signal, int pe), Thread,
    signal, (call, sig_addr, signal, ROCSHMEM_SIGNAL_SET, pe))

/* The local word. The group forms give every thread the same value. */
RSM_CALL(HD, VALUE, uint64_t, signal_fetch, (const uint64_t *sig_addr), Thread, signal_fetch,
    (call, sig_addr))
RSM_CALL(D, VALUE, uint64_t, signal_fetch_wave, (const uint64_t *sig_addr), Wave, signal_fetch,
    (call, sig_addr))
RSM_CALL(D, VALUE, uint64_t, signal_fetch_wg, (const uint64_t *sig_addr), Workgroup,
    signal_fetch, (call, sig_addr))

/* Returns the value that met the condition. */
RSM_CALL(HD, VALUE, uint64_t, signal_wait_until,
    (uint64_t *sig_addr, int cmp, uint64_t cmp_value), Thread, watch,
    (call, true, RSM_FOR_VALUE, RSM_U64, sig_addr, 1, NULL, NULL, cmp, cmp_value, NULL))
