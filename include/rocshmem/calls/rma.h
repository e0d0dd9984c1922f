/* Puts, gets and their ordering.
 *
 * One PE makes these calls, and the other PE takes no part. A call with no suffix is made by one
 * thread, a _wave call by all lanes of a wave, and a _wg call by all threads of a workgroup, with
 * equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the context's team. It may be
 * the caller. Bad input ends the job with a message. */

/* rocshmem/detail/api/shmem/families_abi.h explains the macros of this list. */

#define RSM_TRANSFER(NAME, OPERATION, T, SIZE) \
  RSM_SCOPES(HD, NOTHING, void, NAME, (T *dest, const T *source, size_t nelems, int pe), \
      OPERATION, (call, dest, source, rsm_bytes(nelems, SIZE), pe)) \
  RSM_SCOPES(HD, NOTHING, void, NAME##_nbi, (T *dest, const T *source, size_t nelems, int pe), \
      OPERATION##_nbi, (call, dest, source, rsm_bytes(nelems, SIZE), pe))

/** reference/put.hpp
 * Put: copies local memory to another PE.
 *
 *   rocshmem_[ctx_]{putmem|TYPENAME_put}[_nbi][_wave|_wg]
 *   rocshmem_[ctx_]TYPENAME_p
 *
 *   dest     A symmetric address: the caller's own pointer to the object that is written on `pe`.
 *   source   Any memory that the caller can read. If other threads wrote it, synchronise first.
 *   nelems   The number of elements, or of bytes for putmem, which takes any alignment. May be 0.
 *   value    The one element that TYPENAME_p writes, in a single access.
 *
 * A put returns when `source` may be reused. An _nbi (non-blocking) put may return sooner, so leave
 * its source unchanged until rocshmem_quiet. In either case, the data is certain to have arrived
 * only after rocshmem_quiet or a barrier. To tell `pe` that it has, use a put with a signal. */
RSM_TRANSFER(putmem, put, void, 1)
#define RSM_PUTS(NAME, T, CODE) \
  RSM_TRANSFER(NAME##_put, put, T, sizeof(T)) \
  RSM_CALLS(HD, NOTHING, void, NAME##_p, (T *dest, T value, int pe), Thread, store, \
      (call, dest, sizeof(T), RSM_TO_BITS(T, value), pe))
RSM_RMA_TYPES(RSM_PUTS)

/** reference/get.hpp
 * Get: copies another PE's memory to local memory.
 *
 *   rocshmem_[ctx_]{getmem|TYPENAME_get}[_nbi][_wave|_wg]
 *   rocshmem_[ctx_]TYPENAME_g
 *
 *   dest     Any memory that the caller can write.
 *   source   A symmetric address: the caller's own pointer to the object that is read on `pe`.
 *   nelems   The number of elements, or of bytes for getmem, which takes any alignment. May be 0.
 *
 * A get returns with the data in `dest`, where every thread of the calling wave or workgroup can
 * read it. After an _nbi (non-blocking) get, the data is certain to be there only after
 * rocshmem_quiet. TYPENAME_g reads one element in a single access, and returns it. */
RSM_TRANSFER(getmem, get, void, 1)
#define RSM_GETS(NAME, T, CODE) \
  RSM_TRANSFER(NAME##_get, get, T, sizeof(T)) \
  RSM_CALLS(HD, BITS, T, NAME##_g, (const T *source, int pe), Thread, load, \
      (call, source, sizeof(T), pe))
RSM_RMA_TYPES(RSM_GETS)

/** reference/strided.hpp
 * Strided put and get: copy source[i * source_stride] to dest[i * dest_stride], for i < nelems.
 *
 *   rocshmem_[ctx_]TYPENAME_{iput|iget}[_wave|_wg]
 *
 *   dest, source   The first elements. The side that is on `pe` (`dest` for iput, `source` for
 *                  iget) is a symmetric address. The other may be any memory of the caller.
 *   dest_stride, source_stride
 *                  The distance between elements, in elements. A stride of 1 is contiguous.
 *
 * iput returns when `source` may be reused, and its data is certain to have arrived after
 * rocshmem_quiet or a barrier. iget returns with the data in `dest`. */
#define RSM_STRIDED(NAME, OPERATION, T) \
  RSM_SCOPES(HD, NOTHING, void, NAME, \
      (T *dest, const T *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, \
       int pe), OPERATION, \
      (call, dest, source, dest_stride, source_stride, nelems, sizeof(T), pe))
#define RSM_STRIDED_TRANSFERS(NAME, T, CODE) \
  RSM_STRIDED(NAME##_iput, iput, T) RSM_STRIDED(NAME##_iget, iget, T)
RSM_RMA_TYPES(RSM_STRIDED_TRANSFERS)

/** reference/ordering.hpp
 * Fence and quiet: order or complete the operations that were issued on a context.
 *
 *   fence()              Earlier puts, signals and atomics reach each PE before later ones do.
 *                        They may still be in flight when the fence returns.
 *   fence(pe)            Does the same for the operations that go to `pe`.
 *   quiet()              Returns when all earlier operations are complete, _nbi gets included.
 *   pe_quiet             Does the same for the `npes` PEs that `target_pes` lists.
 *   threadfence_system   Calls __threadfence_system().
 *
 * Any thread may call these, also in divergent code. One thread's call also covers what the other
 * threads of its workgroup issued before a __syncthreads(). A signal or an atomic needs no fence to
 * follow the earlier puts of its own wave to the same PE. */
RSM_CALL(HD, NOTHING, void, fence, (void), Thread, fence, (call))
RSM_CTX_CALL(HD, NOTHING, void, fence, (rocshmem_ctx_t ctx), Thread, fence, (call))
RSM_CALLS(D, NOTHING, void, fence, (int pe), Thread, fence_peer, (call, pe))
RSM_CALL(HD, NOTHING, void, quiet, (void), Thread, quiet, (call))
RSM_CTX_CALL(HD, NOTHING, void, quiet, (rocshmem_ctx_t ctx), Thread, quiet, (call))
RSM_CALLS(D, NOTHING, void, pe_quiet, (const int *target_pes, size_t npes), Thread, quiet_peers,
    (call, target_pes, npes))
RSM_CALL(D, NOTHING, void, threadfence_system, (void), Thread, fence_system, (call))
RSM_CTX_CALL(D, NOTHING, void, threadfence_system, (rocshmem_ctx_t ctx), Thread, fence_system,
    (call))
