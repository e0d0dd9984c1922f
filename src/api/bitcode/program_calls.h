// What rocshmem4py.triton calls. Triton has no threads: a program, which is a workgroup, makes each
// call once. So all of its threads enter, and each call starts and ends with their barrier.
//
// Every argument and result is 64 bits wide, because on NVIDIA a call is inlined only if Triton
// declares its very types. Bad input fails the job, since Python would not test a status.
#pragma once

#include "api/bitcode/export.h"

namespace rocshmem_detail::bitcode {

using Word = int64_t;

template <class T = void> RSM_INLINE T *address(Word word) { return reinterpret_cast<T *>(word); }

// Saturates, so that a number beyond an int is refused, and is not taken for a valid one.
RSM_INLINE int narrow(Word word) {
  return static_cast<int>(word) == word ? static_cast<int>(word) : INT_MAX;
}

// Gives every thread the result of `action`, which the first one runs.
template <class Action> RSM_INLINE Word once(Action action) {
  return static_cast<Word>(Workgroup::from_first_lane(Workgroup::lane() == 0 ? action() : 0));
}

#define RSM_QUERY(NAME, PARAMS, ...)                                           \
  RSM_EXPORT Word rocshmem_program_##NAME PARAMS {                             \
    const Call call(ROCSHMEM_CTX_DEFAULT, "rocshmem4py.triton." #NAME, false); \
    return __VA_ARGS__;                                                        \
  }

// The call covers what all threads have stored before it.
#define RSM_ACTION(NAME, PARAMS, ...) \
  RSM_QUERY(NAME, PARAMS, gather_stores<Workgroup>(), static_cast<void>(__VA_ARGS__), 0)

#define RSM_ACTION_OF_ONE(NAME, PARAMS, ...) \
  RSM_ACTION(NAME, PARAMS, Workgroup::lane() == 0 ? __VA_ARGS__ : void(), Workgroup::sync())

RSM_QUERY(my_pe, (), my_pe<Thread>(call))
RSM_QUERY(n_pes, (), n_pes<Thread>(call))
RSM_QUERY(team_my_pe, (Word team), team_my_pe<Thread>(call, team_of(team)))
RSM_QUERY(team_n_pes, (Word team), team_n_pes<Thread>(call, team_of(team)))
RSM_QUERY(team_translate_pe, (Word from, Word rank, Word to),
          translate_pe<Thread>(call, team_of(from), narrow(rank), team_of(to)))
RSM_QUERY(ptr, (Word local, Word pe), as_number(pointer<Thread>(call, address(local), narrow(pe))))

#define RSM_SIGNAL address<uint64_t>(word), static_cast<uint64_t>(value), narrow(op)
#define RSM_ELEMENTS \
  address(dest), address(source), rsm_bytes(static_cast<size_t>(count), static_cast<size_t>(size))

#define RSM_PROGRAM_TRANSFER(NAME)                                           \
  RSM_ACTION(NAME, (Word dest, Word source, Word count, Word size, Word pe), \
             NAME<Workgroup>(call, RSM_ELEMENTS, narrow(pe)))
RSM_PROGRAM_TRANSFER(put)
RSM_PROGRAM_TRANSFER(get)
RSM_PROGRAM_TRANSFER(put_nbi)
RSM_PROGRAM_TRANSFER(get_nbi)
RSM_ACTION(put_signal,
           (Word dest, Word source, Word count, Word size, Word word, Word value, Word op, Word pe),
           put_signal<Workgroup>(call, RSM_ELEMENTS, RSM_SIGNAL, narrow(pe)))
RSM_ACTION(signal_op, (Word word, Word value, Word op, Word pe),
           signal<Workgroup>(call, RSM_SIGNAL, narrow(pe)))
RSM_ACTION_OF_ONE(fence, (), fence<Thread>(call))
RSM_ACTION_OF_ONE(quiet, (), quiet<Thread>(call))

RSM_ACTION_OF_ONE(wait_until, (Word word, Word type, Word cmp, Word value),
                  static_cast<void>(wait_on_words<Thread>(call, true, RSM_FOR_ALL, narrow(type),
                                                          address(word), 1, nullptr, nullptr,
                                                          narrow(cmp), static_cast<uint64_t>(value),
                                                          nullptr)))

// Only a call that has a result fetches the word's old value.
RSM_QUERY(atomic, (Word op, Word word, Word size, Word value, Word expected, Word pe),
          gather_stores<Workgroup>(), once([&] {
            return atomic<Thread>(Call(call, true), narrow(op), address(word),
                                  static_cast<size_t>(size), static_cast<uint64_t>(value),
                                  static_cast<uint64_t>(expected), narrow(pe));
          }))

RSM_ACTION(barrier, (Word team), barrier<Workgroup>(call, team_of(team)))

#define RSM_BLOCK_PARAMS Word team, Word dest, Word source, Word count, Word size
#define RSM_BLOCKS \
  call, team_of(team), address(dest), address(source), count, static_cast<size_t>(size)
RSM_ACTION(broadcast, (RSM_BLOCK_PARAMS, Word root), broadcast<Workgroup>(RSM_BLOCKS, narrow(root)))
RSM_ACTION(allgather, (RSM_BLOCK_PARAMS), fcollect<Workgroup>(RSM_BLOCKS))
RSM_ACTION(alltoall, (RSM_BLOCK_PARAMS), alltoall<Workgroup>(RSM_BLOCKS))

// A matrix on each side. Strides count elements.
#define RSM_MATRIX_PARAMS                                                                      \
  Word dest, Word source, Word size, Word rows, Word columns, Word dest_row, Word dest_column, \
      Word source_row, Word source_column
#define RSM_WITH_MATRIX(IS_COLLECTIVE, ...)                                        \
  with_box<IS_COLLECTIVE, 2>(                                                      \
      address(dest), address(source), static_cast<size_t>(size),                   \
      {{0, rows, dest_row, source_row}, {0, columns, dest_column, source_column}}, \
      [&](const auto &tile) RSM_INLINE_LAMBDA { return __VA_ARGS__; },             \
      [&](rsm_problem problem) { return refuse<Workgroup>(call, problem); })

// As for a buffer, the put is complete only after a quiet.
RSM_ACTION(tile_put, (RSM_MATRIX_PARAMS, Word pe),
           RSM_WITH_MATRIX(false, transfer<Workgroup, Direction::kPut>(call, tile, narrow(pe))))
RSM_ACTION(tile_get, (RSM_MATRIX_PARAMS, Word pe),
           RSM_WITH_MATRIX(false, tile_get<Workgroup>(call, tile, narrow(pe))))
RSM_ACTION(tile_put_signal, (RSM_MATRIX_PARAMS, Word word, Word value, Word op, Word pe),
           RSM_WITH_MATRIX(false, tile_put_signal<Workgroup>(call, tile, RSM_SIGNAL, narrow(pe))))
RSM_ACTION(tile_broadcast, (Word team, RSM_MATRIX_PARAMS, Word root),
           RSM_WITH_MATRIX(true,
                           broadcast_tile<Workgroup>(call, team_of(team), tile, narrow(root))))
RSM_ACTION(tile_allgather, (Word team, RSM_MATRIX_PARAMS),
           RSM_WITH_MATRIX(true, allgather_tile<Workgroup>(call, team_of(team), tile)))
RSM_ACTION(tile_alltoall, (Word team, RSM_MATRIX_PARAMS),
           RSM_WITH_MATRIX(true, alltoall_tile<Workgroup>(call, team_of(team), tile)))

// Each type and operation has its own symbols, so that a kernel links only the code that it uses.
#define RSM_PROGRAM_REDUCTION(NAME, OPERATION, CODE, OP)                                       \
  RSM_ACTION(OPERATION##_##NAME, (Word team, Word dest, Word source, Word count),              \
             OPERATION<Workgroup>(call, RSM_REDUCTION(CODE, OP), team_of(team), address(dest), \
                                  address(source), count))
#define RSM_REDUCE(NAME, T, CODE, OP)              \
  RSM_PROGRAM_REDUCTION(NAME, allreduce, CODE, OP) \
  RSM_PROGRAM_REDUCTION(NAME, reduce_scatter, CODE, OP)
RSM_EACH_GPU_REDUCTION()
#undef RSM_REDUCE

#define RSM_PROGRAM_TILE_REDUCTION(NAME, OPERATION, T, OP)              \
  RSM_ACTION(tile_##OPERATION##_##NAME, (Word team, RSM_MATRIX_PARAMS), \
             RSM_WITH_MATRIX(true, OPERATION##_tile<Workgroup, T, OP>(call, team_of(team), tile)))
#define RSM_REDUCE(NAME, T, CODE, OP)                \
  RSM_PROGRAM_TILE_REDUCTION(NAME, allreduce, T, OP) \
  RSM_PROGRAM_TILE_REDUCTION(NAME, reduce_scatter, T, OP)
#define RSM_TILE_OPS(NAME, T) RSM_REDUCE(NAME##_sum, T, , ROCSHMEM_SUM) RSM_ORDERED_OPS(NAME, T, )
RSM_TILE_OPS(int32, int32_t)
RSM_TILE_OPS(int64, int64_t)
RSM_TILE_OPS(half, rocshmem_half_t)
RSM_TILE_OPS(bfloat16, rocshmem_bfloat16_t)
RSM_TILE_OPS(float, float)
RSM_TILE_OPS(double, double)
#undef RSM_REDUCE

} // namespace rocshmem_detail::bitcode
