#include "transfers.hpp"

namespace test {
namespace {

constexpr size_t kGuardBytes = 32;
constexpr uint64_t kFirstSignal = 0xffffffff; // so that an addition carries into the upper half

class Buffer {
public:
  Buffer(Place place, const Bytes &contents) : place_(place), bytes_(contents.size()) {
    switch (place) {
    case Place::kHeap: data_ = rocshmem_malloc(bytes_); break;
    case Place::kDevice: EXPECT_HIP(hipMalloc(&data_, bytes_)); break;
    case Place::kPinned: EXPECT_HIP(hipHostMalloc(&data_, bytes_, 0)); break;
    case Place::kPageable: data_ = malloc(bytes_); break;
    }
    EXPECT_HIP(hipMemcpy(data_, contents.data(), bytes_, hipMemcpyDefault));
  }
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;

  ~Buffer() {
    switch (place_) {
    case Place::kHeap: rocshmem_free(data_); break;
    case Place::kDevice: EXPECT_HIP(hipFree(data_)); break;
    case Place::kPinned: EXPECT_HIP(hipHostFree(data_)); break;
    case Place::kPageable: free(data_); break;
    }
  }

  [[nodiscard]] char *at(size_t offset) const { return static_cast<char *>(data_) + offset; }

  [[nodiscard]] Bytes read() const {
    Bytes contents(bytes_);
    EXPECT_HIP(hipMemcpy(contents.data(), data_, bytes_, hipMemcpyDefault));
    return contents;
  }

private:
  Place place_;
  size_t bytes_;
  void *data_ = nullptr;
};

// The bytes of a buffer that belong to one side of a transfer, guards included.
struct Slot {
  size_t begin, first_element, end;
};

Slot slot_at(size_t begin, const Transfer &transfer, ptrdiff_t stride, size_t skew) {
  const size_t reach =
      transfer.count == 0 ? 0 : (transfer.count - 1) * std::abs(stride) * transfer.element_bytes;
  const size_t lowest = begin + kGuardBytes + skew;
  const size_t end = lowest + reach + transfer.element_bytes + kGuardBytes;
  return {begin, stride < 0 ? lowest + reach : lowest, (end + 15) / 16 * 16};
}

// Puts and gets have a source and a destination buffer each. Sources overlap; destinations do not.
struct Direction {
  size_t source_bytes = kGuardBytes;
  size_t dest_bytes = kGuardBytes;
};

struct Layout {
  std::vector<Slot> dests, sources;
  Direction directions[2];

  explicit Layout(const std::vector<Transfer> &transfers) {
    for (const Transfer &transfer : transfers) {
      Direction &way = directions[is_get(transfer.verb)];
      const size_t source_begin = sources.size() % 61 * 16;
      dests.push_back(slot_at(way.dest_bytes, transfer, transfer.dest_stride, transfer.dest_skew));
      sources.push_back(
          slot_at(source_begin, transfer, transfer.source_stride, transfer.source_skew));
      way.dest_bytes = dests.back().end;
      way.source_bytes = std::max(way.source_bytes, sources.back().end);
    }
  }

  [[nodiscard]] Bytes source_of(int pe, bool get) const {
    return random_bytes(directions[get].source_bytes, 2 * pe + get);
  }
};

void copy_serially(const Transfer &transfer, unsigned char *dest, const unsigned char *source) {
  const auto element = static_cast<ptrdiff_t>(transfer.element_bytes);
  if (transfer.dest_stride == 1 && transfer.source_stride == 1) {
    memcpy(dest, source, transfer.count * element);
    return;
  }
  for (ptrdiff_t i = 0; i < static_cast<ptrdiff_t>(transfer.count); ++i)
    memcpy(dest + i * transfer.dest_stride * element, source + i * transfer.source_stride * element,
           element);
}

uint64_t final_signal(const Call &call) {
  if (call.verb != kPutSignal && call.verb != kPutSignalNbi)
    return kFirstSignal;
  return call.signal_value + (call.signal_op == ROCSHMEM_SIGNAL_ADD ? kFirstSignal : 0);
}

testing::Message describe(const Transfer &t) {
  return testing::Message() << "verb " << t.verb << ", form " << t.form << ", type " << t.type
                            << ", " << t.count << " elements, skews " << t.dest_skew << " and "
                            << t.source_skew << ", strides " << t.dest_stride << " and "
                            << t.source_stride;
}

} // namespace

void check_transfers(const std::vector<Transfer> &transfers, Place local,
                     const std::function<void(const std::vector<Call> &)> &issue) {
  SCOPED_TRACE(testing::Message() << "local side in place " << static_cast<int>(local));
  const Layout layout(transfers);
  Bytes wanted[] = {random_bytes(layout.directions[0].dest_bytes, 1000 + my_pe()),
                    random_bytes(layout.directions[1].dest_bytes, 2000 + my_pe())};
  const Buffer dests[] = {{Place::kHeap, wanted[0]}, {local, wanted[1]}};
  const Buffer sources[] = {{local, layout.source_of(my_pe(), false)},
                            {Place::kHeap, layout.source_of(my_pe(), true)}};
  const HeapArray<uint64_t> signals(std::vector<uint64_t>(transfers.size(), kFirstSignal));

  std::vector<Call> calls;
  for (size_t i = 0; i < transfers.size(); ++i) {
    const bool get = is_get(transfers[i].verb);
    calls.push_back({transfers[i], dests[get].at(layout.dests[i].first_element),
                     sources[get].at(layout.sources[i].first_element), signals.data() + i,
                     (uint64_t{1} << 40) + i,
                     i % 3 == 0 ? ROCSHMEM_SIGNAL_SET : ROCSHMEM_SIGNAL_ADD,
                     get ? previous_pe() : next_pe()});
  }
  finish_everywhere();
  issue(calls);
  finish_everywhere();

  const Bytes sent[] = {layout.source_of(previous_pe(), false),
                        layout.source_of(previous_pe(), true)};
  const Bytes got[] = {dests[0].read(), dests[1].read()};
  const std::vector<uint64_t> got_signals = signals.read();
  for (size_t i = 0; i < calls.size(); ++i) {
    const bool get = is_get(calls[i].verb);
    const Slot slot = layout.dests[i];
    const auto part = [&](const Bytes &all) {
      return Bytes(all.data() + slot.begin, all.data() + slot.end);
    };
    copy_serially(calls[i], &wanted[get][slot.first_element],
                  &sent[get][layout.sources[i].first_element]);
    ASSERT_TRUE(same_bytes(part(got[get]), part(wanted[get]))) << describe(calls[i]);
    ASSERT_EQ(got_signals[i], final_signal(calls[i])) << describe(calls[i]);
  }
  for (const bool get : {false, true})
    EXPECT_TRUE(same_bytes(sources[get].read(), layout.source_of(my_pe(), get)));
}

} // namespace test
