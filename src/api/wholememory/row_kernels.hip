// The kernels of gather and scatter, which copy, convert and transfer rows by index.
#include "api/wholememory/row_kernels.h"

#include <rocshmem/detail/base/bits.hpp>
#include <rocshmem/detail/rma/route.hpp>
#include <wholememory/device_reference.cuh>

#include "rma/kernel_call.h"

namespace rocshmem_detail {
namespace {

RSM_INLINE int64_t load_integer(const char *from, size_t bytes) {
  switch (bytes) {
  case 8: return *reinterpret_cast<const int64_t *>(from);
  case 4: return *reinterpret_cast<const int32_t *>(from);
  case 2: return *reinterpret_cast<const int16_t *>(from);
  default: return *reinterpret_cast<const int8_t *>(from);
  }
}

RSM_INLINE void store_integer(char *to, size_t bytes, int64_t value) {
  switch (bytes) {
  case 8: *reinterpret_cast<int64_t *>(to) = value; break;
  case 4: *reinterpret_cast<int32_t *>(to) = static_cast<int32_t>(value); break;
  case 2: *reinterpret_cast<int16_t *>(to) = static_cast<int16_t>(value); break;
  default: *reinterpret_cast<int8_t *>(to) = static_cast<int8_t>(value);
  }
}

// Takes and gives an element's bits. Integers pass unchanged, and the store truncates them. Two
// floating types convert by way of float, since at most one of them is double.
RSM_INLINE int64_t convert(int64_t bits, wholememory_dtype_t from, wholememory_dtype_t to) {
  float value = 0;
  switch (from) {
  case WHOLEMEMORY_DT_FLOAT: value = bit_cast<float>(static_cast<int32_t>(bits)); break;
  case WHOLEMEMORY_DT_HALF: value = platform::half_to_float(static_cast<uint16_t>(bits)); break;
  case WHOLEMEMORY_DT_BF16: value = platform::bfloat16_to_float(static_cast<uint16_t>(bits)); break;
  case WHOLEMEMORY_DT_DOUBLE: value = static_cast<float>(bit_cast<double>(bits)); break;
  default: return bits;
  }
  switch (to) {
  case WHOLEMEMORY_DT_FLOAT: return bit_cast<int32_t>(value);
  case WHOLEMEMORY_DT_HALF: return platform::float_to_half(value);
  case WHOLEMEMORY_DT_BF16: return platform::float_to_bfloat16(value);
  default: return bit_cast<int64_t>(static_cast<double>(value));
  }
}

// The part of a row that lies in one share. That is the whole row, unless a share ends inside it.
struct Piece {
  size_t row;          // of the dense tensor
  size_t start, bytes; // within the table's row
  char *address;       // a pointer, or an unmapped address
  int owner;
};

// Reads an index as unsigned, because extending its sign would wait for the load. A negative index
// therefore lies past the table's end.
RSM_INLINE size_t index_of(const rsm_row_task &task, size_t row) {
  if (row >= task.count)
    return SIZE_MAX;
  return task.index_bytes == sizeof(uint64_t)
             ? reinterpret_cast<const uint64_t *>(task.indices)[row]
             : reinterpret_cast<const uint32_t *>(task.indices)[row];
}

RSM_INLINE bool is_negative(const rsm_row_task &task, size_t index) {
  return index >> (8 * task.index_bytes - 1) != 0;
}

// The call may have returned long ago, so a bad index ends the job instead of giving a status.
RSM_NO_RETURN RSM_INLINE void fail_at(const rsm_row_task &task, size_t row) {
  if (task.call.ctx.ctx_opaque == nullptr)
    platform::stop_with(task.scatters ? "wholememory_scatter" : "wholememory_gather",
                        "an index is past the table's last row. Rows count from 0. Correct the "
                        "index, or make it negative to skip its row.");
  fail(Call(task.call, false), rsm_describe(RSM_BAD_ROW, static_cast<int64_t>(index_of(task, row)),
                                            static_cast<int64_t>(task.first_position + row),
                                            static_cast<int64_t>(task.table_rows)));
}

// Divides the rows among groups of 2^lane_bits lanes. Each lane of a group visits every piece of
// the group's rows.
template <class Visit>
RSM_INLINE void for_each_piece(const rsm_row_task &task, unsigned lane_bits, Visit visit) {
  const Share grid = Grid::share();
  const unsigned groups = grid.lanes >> lane_bits;
  const Share share{grid.lane & ((1U << lane_bits) - 1), 1U << lane_bits};
  size_t row = grid.lane >> lane_bits;
  size_t next_index = index_of(task, row);
  RSM_NO_UNROLL
  for (; row < task.count; row += groups) {
    // Indices are loaded a row ahead, so that the wait for an index overlaps the wait for data.
    const size_t index = next_index;
    next_index = index_of(task, row + groups);
    if (index >= task.table_rows) {
      if (is_negative(task, index))
        continue;
      break;
    }
    RSM_NO_UNROLL
    for (size_t start = 0; start < task.row_bytes;) {
      const size_t byte = task.table_offset + index * task.table_pitch + start;
      Piece piece{row, start, task.row_bytes - start,
                  static_cast<char *>(task.table.pointer) + byte, 0};
      if (task.table.stride != 0) {
        piece.owner = owner_of(task.table, byte);
        const size_t *const bounds = task.table.rank_memory_offsets + piece.owner;
        piece.address = static_cast<char **>(task.table.pointer)[piece.owner] + (byte - bounds[0]);
        piece.bytes = bounds[1] - byte < piece.bytes ? bounds[1] - byte : piece.bytes;
      }
      visit(piece, share);
      start += piece.bytes;
    }
  }
  // A bad index is reported out here, because a call inside the loop would cost registers.
  if (row < task.count)
    fail_at(task, row);
}

RSM_INLINE char *staged(const rsm_row_task &task, const Piece &piece) {
  return task.staging + piece.row * task.row_bytes + piece.start;
}

// Where copy_rows and convert_rows find the table's side of a piece.
RSM_INLINE char *reachable(const rsm_row_task &task, const Piece &piece) {
  return rsm_is_unmapped(piece.address) ? staged(task, piece) : piece.address;
}

// Three workgroups on each compute unit keep enough loads in flight to fill the memory system.
__global__ void __launch_bounds__(RSM_ROW_THREADS, 3) copy_rows(rsm_row_task task) {
  start_kernel(nullptr);
  platform::await_previous_launch();
  for_each_piece(task, task.lane_bits, [&](const Piece &piece, Share share) {
    char *const table = reachable(task, piece);
    char *const dense = task.dense + piece.row * task.dense_pitch + piece.start;
    move_shape(task.scatters ? Copy{table, dense} : Copy{dense, table}, Shape<0>{piece.bytes, {}},
               share);
  });
}

// A run of elements on one side of a conversion.
struct Elements {
  char *first;
  unsigned bytes;
  wholememory_dtype_t type;
};

RSM_INLINE void convert_elements(Elements to, Elements from, size_t count, Share share) {
  constexpr int kBatch = 4;
  RSM_NO_UNROLL
  for (size_t first = share.lane; first < count; first += size_t{kBatch} * share.lanes) {
    int64_t bits[kBatch] = {};
    RSM_UNROLL
    for (int i = 0; i < kBatch; ++i)
      if (const size_t at = first + i * share.lanes; at < count)
        bits[i] = load_integer(from.first + at * from.bytes, from.bytes);
    RSM_UNROLL
    for (int i = 0; i < kBatch; ++i)
      if (const size_t at = first + i * share.lanes; at < count)
        store_integer(to.first + at * to.bytes, to.bytes, convert(bits[i], from.type, to.type));
  }
}

__global__ void __launch_bounds__(RSM_ROW_THREADS, 3) convert_rows(rsm_row_task task) {
  start_kernel(nullptr);
  platform::await_previous_launch();
  const int shift = __ffs(static_cast<int>(task.table_element_bytes)) - 1;
  for_each_piece(task, task.lane_bits, [&](const Piece &piece, Share share) {
    const Elements table{reachable(task, piece), task.table_element_bytes, task.table_type};
    const Elements dense{task.dense + piece.row * task.dense_pitch +
                             (piece.start >> shift) * task.dense_element_bytes,
                         task.dense_element_bytes, task.dense_type};
    convert_elements(task.scatters ? table : dense, task.scatters ? dense : table,
                     piece.bytes >> shift, share);
  });
}

// Each lane takes a row, so that a wave hands the transport many transfers at once.
__global__ void __launch_bounds__(RSM_ROW_THREADS) start_transfers(rsm_row_task task) {
  start_kernel(nullptr);
  platform::await_previous_launch();
  const Call call(task.call, false);
  for_each_piece(task, 0, [&](const Piece &piece, Share /*share*/) {
    if (!rsm_is_unmapped(piece.address))
      return;
    const Transfer transfer{static_cast<uint64_t>(as_number(piece.address)),
                            staged(task, piece),
                            piece.bytes,
                            nullptr,
                            piece.owner,
                            false};
    network::move<Thread>(call, transfer, task.scatters ? Direction::kPut : Direction::kGet);
  });
}

__global__ void finish_transfers(rsm_device_call call) {
  start_kernel(nullptr);
  platform::await_previous_launch();
  route::quiet(Call(call, false));
}

template <class Task> void load(void (*kernel)(Task)) {
  hipFuncAttributes attributes;
  // The status is not needed: the world has just loaded other kernels for the same GPUs, and a
  // launch would report a failure.
  (void)hipFuncGetAttributes(&attributes, reinterpret_cast<const void *>(kernel));
}

} // namespace
} // namespace rocshmem_detail

using namespace rocshmem_detail;

void rsm_load_row_kernels() {
  load(copy_rows);
  load(convert_rows);
  load(start_transfers);
  load(finish_transfers);
}

hipError_t rsm_launch_row_moves(rsm_row_task task, unsigned workgroups, hipStream_t stream) {
  return launch(task.table_type == task.dense_type ? copy_rows : convert_rows, task, workgroups,
                RSM_ROW_THREADS, stream, workgroups == 1);
}

hipError_t rsm_launch_row_transfers(rsm_row_task task, unsigned workgroups, hipStream_t stream) {
  const hipError_t error =
      launch(start_transfers, task, workgroups, RSM_ROW_THREADS, stream, workgroups == 1);
  return error != hipSuccess ? error : launch(finish_transfers, task.call, 1, 1, stream, true);
}
