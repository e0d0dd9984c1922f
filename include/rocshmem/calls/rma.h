/* Put, get, fence and quiet. The remote side must be symmetric; the local side may be anywhere. A
 * blocking put returns when its source may be reused. It has arrived after a quiet or a barrier. */

/* rocshmem_[ctx_]{TYPENAME_put|TYPENAME_get|putmem|getmem}[_nbi][_wave|_wg] */
#define RSM_TRANSFER(NAME, OPERATION, T, SIZE) \
  RSM_SCOPES(HD, NOTHING, void, NAME, (T *dest, const T *source, size_t nelems, int pe), \
      OPERATION, (call, dest, source, rsm_bytes(nelems, SIZE), pe)) \
  RSM_SCOPES(HD, NOTHING, void, NAME##_nbi, (T *dest, const T *source, size_t nelems, int pe), \
      OPERATION##_nbi, (call, dest, source, rsm_bytes(nelems, SIZE), pe))
RSM_TRANSFER(putmem, put, void, 1)
RSM_TRANSFER(getmem, get, void, 1)

/* rocshmem_[ctx_]TYPENAME_{iput|iget}[_wave|_wg]: strides count elements. */
#define RSM_STRIDED(NAME, OPERATION, T) \
  RSM_SCOPES(HD, NOTHING, void, NAME, \
      (T *dest, const T *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, \
       int pe), OPERATION, \
      (call, dest, source, dest_stride, source_stride, nelems, sizeof(T), pe))

/* rocshmem_[ctx_]TYPENAME_{p|g}: one element, in one access. */
#define RSM_RMA(NAME, T, CODE) \
  RSM_TRANSFER(NAME##_put, put, T, sizeof(T)) \
  RSM_TRANSFER(NAME##_get, get, T, sizeof(T)) \
  RSM_STRIDED(NAME##_iput, iput, T) \
  RSM_STRIDED(NAME##_iget, iget, T) \
  RSM_CALLS(HD, NOTHING, void, NAME##_p, (T *dest, T value, int pe), Thread, store, \
      (call, dest, sizeof(T), RSM_TO_BITS(T, value), pe)) \
  RSM_CALLS(HD, BITS, T, NAME##_g, (const T *source, int pe), Thread, load, \
      (call, source, sizeof(T), pe))
RSM_RMA_TYPES(RSM_RMA)

/* A fence orders the context's operations for each PE; a quiet completes them. One thread's call
 * also covers what other threads issued before a __syncthreads(). */
RSM_CALL(HD, NOTHING, void, fence, (void), Thread, fence, (call))
RSM_CALL(HD, NOTHING, void, quiet, (void), Thread, quiet, (call))
RSM_CTX_CALL(HD, NOTHING, void, fence, (rocshmem_ctx_t ctx), Thread, fence, (call))
RSM_CTX_CALL(HD, NOTHING, void, quiet, (rocshmem_ctx_t ctx), Thread, quiet, (call))
RSM_CALLS(D, NOTHING, void, fence, (int pe), Thread, fence_peer, (call, pe))
RSM_CALLS(D, NOTHING, void, pe_quiet, (const int *target_pes, size_t npes), Thread, quiet_peers,
    (call, target_pes, npes))
RSM_CALL(D, NOTHING, void, threadfence_system, (void), Thread, fence_system, (call))
RSM_CTX_CALL(D, NOTHING, void, threadfence_system, (rocshmem_ctx_t ctx), Thread, fence_system,
    (call))
