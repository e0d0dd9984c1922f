// Tile put and get: copy a box between the caller and another PE, which takes no part.
//
//   rocshmem_[ctx_]tile_{put|get|put_signal}[_nbi][_wave|_wg]
//
//   put          Copies the caller's `src` to `dst` on `pe`. It includes a quiet, so the data has
//                arrived when it returns.
//   get          Copies `src` on `pe` to the caller's `dst`, and returns with the data there.
//   put_signal   Puts with no quiet, and then updates the signal at the symmetric `sig_addr` on
//                `pe`. It stores `signal` if `sig_op` is ROCSHMEM_SIGNAL_SET, and adds it if that
//                is ROCSHMEM_SIGNAL_ADD. It returns when `src` may be reused.
//
// The signal changes atomically, once for the whole wave or workgroup, even if the box is empty. A
// receiver that sees the change also sees the tile. A refused call sends no signal.
//
// An _nbi (non-blocking) call includes no quiet, and is complete only after rocshmem_quiet. Until
// then, leave the elements of a put's `src` unchanged, and do not use those of a get's `dst`. The
// tensor and coordinate objects themselves are not needed once the call has returned.
//
// `pe` is a world PE, or in a ctx_ call a rank in the context's team. The tensor that is on `pe`
// has a symmetric address, and the other may be in any memory of the caller. Elements may have any
// type.
//
// A tile call runs in a kernel, and moves a box of a strided tensor. All have these parameters:
//
//   dst, src      Tensors of 1 to 4 dimensions, such as rocshmem_tensor. A tensor type has
//                 element_type, a constant ndim, data_handle(), which points to element 0, and
//                 stride(dim), in elements. Strides may be negative, and in `src` also 0.
//   start_coord, boundary
//                 Coordinates, such as rocshmem_coord. A coordinate type has get(dim). The tile is
//                 the box start_coord[d] <= c[d] < boundary[d].
//   flags         Is reserved: pass 0.
//
// In both tensors, element c is at data_handle() + sum(c[d] * stride(d)), so `start_coord` offsets
// both sides. A call with no suffix is made by one thread, a _wave call by all lanes of a wave, and
// a _wg call by all threads of a workgroup, with equal arguments. A call returns 0, or prints the
// cause, moves nothing and returns non-zero.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::tile_put                   src/rma/tile.hpp
//   in a kernel   rocshmem_detail::tile_put_nbi               src/rma/tile.hpp
//   in a kernel   rocshmem_detail::tile_get                   src/rma/tile.hpp
//   in a kernel   rocshmem_detail::tile_get_nbi               src/rma/tile.hpp
//   in a kernel   rocshmem_detail::tile_put_signal            src/rma/tile.hpp
//   in a kernel   rocshmem_detail::tile_put_signal_nbi        src/rma/tile.hpp
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/tiles.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_wave(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_wave(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_wg(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_wg(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_nbi(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_nbi(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_nbi_wave(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_nbi_wave(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_nbi_wg(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_nbi_wg(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_get(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_get(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_get_wave(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_get_wave(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_get_wg(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_get_wg(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_get_nbi(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_get_nbi(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_get_nbi_wave(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_get_nbi_wave(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_get_nbi_wg(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_get_nbi_wg(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_signal(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_signal(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_signal_wave(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_signal_wave(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_signal_wg(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_signal_wg(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_signal_nbi(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_signal_nbi(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_signal_nbi_wave(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_signal_nbi_wave(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_tile_put_signal_nbi_wg(dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);
template <class dst_tensor_t, class src_tensor_t, class tuple_t> __device__ int rocshmem_ctx_tile_put_signal_nbi_wg(rocshmem_ctx_t ctx, dst_tensor_t dst, const src_tensor_t src, tuple_t start_coord, tuple_t boundary, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe, uint64_t flags);

} // namespace rocshmem
