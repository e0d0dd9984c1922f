// Every atomic over every type against a serial model, then under contention.
#include "forms.hpp"
#include "types.hpp"

namespace test::atomics {

enum Operation {
  kFetch,
  kSet,
  kSwap,
  kFetchAdd,
  kAdd,
  kFetchInc,
  kInc,
  kCompareSwap,
  kFetchAnd,
  kAnd,
  kFetchOr,
  kOr,
  kFetchXor,
  kXor,
  kOperations
};

struct Step {
  int type, operation;
  bool with_context;
  size_t offset;
  uint64_t value, condition;

  [[nodiscard]] __host__ __device__ int call() const {
    return call_number(operation, with_context ? kContextThreadForm : kThreadForm);
  }
};

// The longer step still reaches every type and operation, with and without a context.
__host__ __device__ constexpr Sample sample_of(int type) {
  return {type * kOperations * kForms,
          TEST_EVERY_CALL || type == kType_float || type == kType_double ? 1 : 5};
}

#define FETCHING(OPERATION, NAME, ...)                                         \
  FORM_CASE(OPERATION, kThreadForm, to_bits(rocshmem_##NAME(__VA_ARGS__, pe))) \
  FORM_CASE(OPERATION, kContextThreadForm, to_bits(rocshmem_ctx_##NAME(ctx, __VA_ARGS__, pe)))
#define SILENT(OPERATION, NAME, ...)                                       \
  FORM_CASE(OPERATION, kThreadForm, (rocshmem_##NAME(__VA_ARGS__, pe), 0)) \
  FORM_CASE(OPERATION, kContextThreadForm, (rocshmem_ctx_##NAME(ctx, __VA_ARGS__, pe), 0))
#define FOR_TYPE(NAME, T, CASES)                             \
  if (step.type == kType_##NAME) {                           \
    constexpr Sample kSample = sample_of(kType_##NAME);      \
    auto *word = reinterpret_cast<T *>(words + step.offset); \
    const auto value = from_bits<T>(step.value);             \
    switch (step.call()) { CASES }                           \
  }

#define EXTENDED(NAME, T)                                   \
  FOR_TYPE(NAME, T,                                         \
           FETCHING(kFetch, NAME##_atomic_fetch, word)      \
               SILENT(kSet, NAME##_atomic_set, word, value) \
                   FETCHING(kSwap, NAME##_atomic_swap, word, value))
#define STANDARD(NAME, T)                                                           \
  FOR_TYPE(NAME, T,                                                                 \
           FETCHING(kFetchAdd, NAME##_atomic_fetch_add, word, value)                \
               SILENT(kAdd, NAME##_atomic_add, word, value)                         \
                   FETCHING(kFetchInc, NAME##_atomic_fetch_inc, word)               \
                       SILENT(kInc, NAME##_atomic_inc, word)                        \
                           FETCHING(kCompareSwap, NAME##_atomic_compare_swap, word, \
                                    from_bits<T>(step.condition), value))
#define BITWISE(NAME, T)                                                             \
  FOR_TYPE(NAME, T,                                                                  \
           FETCHING(kFetchAnd, NAME##_atomic_fetch_and, word, value)                 \
               SILENT(kAnd, NAME##_atomic_and, word, value)                          \
                   FETCHING(kFetchOr, NAME##_atomic_fetch_or, word, value)           \
                       SILENT(kOr, NAME##_atomic_or, word, value)                    \
                           FETCHING(kFetchXor, NAME##_atomic_fetch_xor, word, value) \
                               SILENT(kXor, NAME##_atomic_xor, word, value))

// Returns what the call fetched, or 0.
__host__ __device__ uint64_t take_step(const Step &step, rocshmem_ctx_t ctx, unsigned char *words,
                                       int pe) {
  EXTENDED_ATOMIC_TYPES(EXTENDED)
  STANDARD_ATOMIC_TYPES(STANDARD)
  BITWISE_ATOMIC_TYPES(BITWISE)
  return 0;
}

__host__ __device__ void take_steps(const Step *steps, size_t count, rocshmem_ctx_t ctx,
                                    unsigned char *words, uint64_t *fetched, int pe) {
  for (size_t i = 0; i < count; ++i) {
    fetched[i] = take_step(steps[i], ctx, words, pe);
    steps[i].with_context ? rocshmem_ctx_quiet(ctx) : rocshmem_quiet();
  }
}

__global__ void take_steps_in_kernel(const Step *steps, size_t count, unsigned char *words,
                                     uint64_t *fetched, int pe) {
  const rocshmem_ctx_t ctx = create_block_context();
  take_steps(steps, count, ctx, words, fetched, pe);
  finish_block(ctx);
}

constexpr size_t kSlotBytes = 32;
constexpr size_t kBytes = kTypes * kSlotBytes;

// Each type has one word, with live bytes on both sides. Every PE starts from the same bytes.
class Script {
public:
  explicit Script(const Bytes &initial = random_bytes(kBytes, 1))
      : initial_(initial), model_(initial) {}

  // Leaves out a call that is not built.
  void add(int type, int operation, bool with_context, uint64_t value, uint64_t condition = 0) {
    const Step step{type, operation, with_context, offset_of(type), value, condition};
    if (!sample_of(type).has(step.call()))
      return;
    steps_.push_back(step);
    const uint64_t old = current(type);
    const uint64_t result = apply(step, old);
    memcpy(&model_[offset_of(type)], &result, kTypeFacts[type].bytes);
    const bool silent = operation == kSet || operation == kAdd || operation == kInc ||
                        operation == kAnd || operation == kOr || operation == kXor;
    fetched_.push_back(silent ? 0 : old);
  }

  [[nodiscard]] uint64_t current(int type) const {
    uint64_t bits = 0;
    memcpy(&bits, &model_[offset_of(type)], kTypeFacts[type].bytes);
    return bits;
  }

  void check(bool on_host) const {
    const HeapArray<unsigned char> words(initial_);
    std::vector<uint64_t> fetched(steps_.size());
    if (on_host) {
      take_steps(steps_.data(), steps_.size(), HostContext(), words.data(), fetched.data(),
                 next_pe());
    } else {
      const DeviceArray<Step> table(steps_);
      const DeviceArray<uint64_t> results(steps_.size());
      take_steps_in_kernel<<<1, 1>>>(table.data(), table.size(), words.data(), results.data(),
                                     next_pe());
      fetched = results.read();
    }
    finish_everywhere();
    for (size_t i = 0; i < steps_.size(); ++i)
      ASSERT_EQ(fetched[i], fetched_[i])
          << kTypeFacts[steps_[i].type].name << ", operation " << steps_[i].operation;
    EXPECT_TRUE(same_bytes(words.read(), model_));
  }

private:
  static size_t offset_of(int type) {
    return type * kSlotBytes + 8 + type % 2 * kTypeFacts[type].bytes;
  }

  static uint64_t apply(const Step &step, uint64_t old) {
    switch (step.operation) {
    case kSet:
    case kSwap: return step.value;
    case kFetchAdd:
    case kAdd: return old + step.value;
    case kFetchInc:
    case kInc: return old + 1;
    case kCompareSwap: return old == step.condition ? step.value : old;
    case kFetchAnd:
    case kAnd: return old & step.value;
    case kFetchOr:
    case kOr: return old | step.value;
    case kFetchXor:
    case kXor: return old ^ step.value;
    default: return old;
    }
  }

  Bytes initial_, model_;
  std::vector<Step> steps_;
  std::vector<uint64_t> fetched_;
};

Script every_atomic() {
  Script script;
  Dice dice(1);
  const auto add_range = [&](int type, int first, int end) {
    const uint64_t top_bit = uint64_t{1} << (8 * kTypeFacts[type].bytes - 1);
    for (const bool with_context : {false, true})
      for (int operation = first; operation < end; ++operation) {
        if (operation == kCompareSwap)
          script.add(type, operation, with_context, dice.bits(), script.current(type) ^ top_bit);
        script.add(type, operation, with_context, dice.bits(), script.current(type));
      }
    script.add(type, kFetch, false, 0);
  };
#define ADD_EXTENDED(NAME, T) add_range(kType_##NAME, kFetch, kFetchAdd);
#define ADD_STANDARD(NAME, T) add_range(kType_##NAME, kFetchAdd, kFetchAnd);
#define ADD_BITWISE(NAME, T) add_range(kType_##NAME, kFetchAnd, kOperations);
  EXTENDED_ATOMIC_TYPES(ADD_EXTENDED)
  STANDARD_ATOMIC_TYPES(ADD_STANDARD)
  BITWISE_ATOMIC_TYPES(ADD_BITWISE)
  return script;
}

TEST(Atomics, EveryNameInKernels) { every_atomic().check(false); }
TEST(Atomics, EveryNameOnTheHost) { every_atomic().check(true); }

TEST(Atomics, FloatingPointBitsSurviveAndNeighboursStay) {
  Script script;
  for (const double value : {0.375, -0.0, 1e30})
    for (const int operation : {kSet, kFetch, kSwap, kFetch}) {
      const double next = operation == kSwap ? -value : value;
      script.add(kType_float, operation, false, to_bits(static_cast<float>(next)));
      script.add(kType_double, operation, false, to_bits(next));
    }
  script.check(false);
  script.check(true);
}

TEST(Atomics, AnIncrementWrapsWithinItsWord) {
  Script script(Bytes(kBytes, 0xff));
#define ADD_INCREMENT(NAME, T) script.add(kType_##NAME, kInc, false, 0);
  STANDARD_ATOMIC_TYPES(ADD_INCREMENT)
  script.check(false);
  script.check(true);
}

} // namespace test::atomics
