// Every wait and test over every type, in kernels and on the host.
#include <limits>

#include "forms.hpp"
#include "types.hpp"

namespace test::waits {

constexpr size_t kLength = 5;

enum Quantifier { kOne, kAll, kAny, kSome, kQuantifiers };

struct Question {
  int type, quantifier, comparison;
  bool waits, is_vector, has_status;
  size_t count;
  int status[kLength];
  uint64_t operands[kLength]; // packed as an array of the type
};

struct Answer {
  size_t result;
  size_t indices[kLength];
};

// Packed like the operands.
struct Variables {
  uint64_t words[kLength];
};

// Numbers the fourteen calls of a type.
__host__ __device__ constexpr int form_of(int quantifier, bool waits, bool is_vector) {
  return (quantifier == kOne ? 0 : 4 * quantifier - (is_vector ? 0 : 2)) + (waits ? 1 : 0);
}

// The longer step still reaches every type and form. The waits for late flags need all of uint64.
__host__ __device__ constexpr Sample sample_of(int type) {
  return {14 * type, TEST_EVERY_CALL || type == kType_uint64 ? 1 : 13};
}

// A wait with no result counts as true.
#define WAIT_AND_TEST(QUANTIFIER, IS_VECTOR, WAIT, TEST)   \
  FORM_CASE(0, form_of(QUANTIFIER, true, IS_VECTOR), WAIT) \
  FORM_CASE(0, form_of(QUANTIFIER, false, IS_VECTOR), TEST)

#define ARRAY_CASES(NAME, IS_VECTOR, SUFFIX, ...)                                                 \
  WAIT_AND_TEST(kAll, IS_VECTOR, (NAME##_wait_until_all##SUFFIX(ivars, q.count, __VA_ARGS__), 1), \
                NAME##_test_all##SUFFIX(ivars, q.count, __VA_ARGS__))                             \
  WAIT_AND_TEST(kAny, IS_VECTOR, NAME##_wait_until_any##SUFFIX(ivars, q.count, __VA_ARGS__),      \
                NAME##_test_any##SUFFIX(ivars, q.count, __VA_ARGS__))                             \
  WAIT_AND_TEST(kSome, IS_VECTOR,                                                                 \
                NAME##_wait_until_some##SUFFIX(ivars, q.count, indices, __VA_ARGS__),             \
                NAME##_test_some##SUFFIX(ivars, q.count, indices, __VA_ARGS__))

#define DEFINE_ASK(NAME, T)                                                                        \
  __host__ __device__                                                                              \
      __attribute__((noinline)) size_t ask_##NAME(Question &q, void *variables, size_t *indices) { \
    constexpr Sample kSample = sample_of(kType_##NAME);                                            \
    auto *ivars = static_cast<T *>(variables);                                                     \
    auto *operands = reinterpret_cast<T *>(q.operands);                                            \
    const auto operand = from_bits<T>(q.operands[0]);                                              \
    const int *status = q.has_status ? q.status : nullptr;                                         \
    switch (form_of(q.quantifier, q.waits, q.is_vector)) {                                         \
      WAIT_AND_TEST(kOne, false, (rocshmem_##NAME##_wait_until(ivars, q.comparison, operand), 1),  \
                    rocshmem_##NAME##_test(ivars, q.comparison, operand))                          \
      ARRAY_CASES(rocshmem_##NAME, false, , status, q.comparison, operand)                         \
      ARRAY_CASES(rocshmem_##NAME, true, _vector, status, q.comparison, operands)                  \
    }                                                                                              \
    return SIZE_MAX - 1;                                                                           \
  }
ALL_TYPES(DEFINE_ASK)

__host__ __device__ void ask(Question &question, Variables *variables, Answer &answer) {
#define ASK(NAME, T) \
  case kType_##NAME: answer.result = ask_##NAME(question, variables, answer.indices); break;
  switch (question.type) { ALL_TYPES(ASK) }
}

__global__ void ask_in_kernel(Question *questions, size_t count, Variables *variables,
                              Answer *answers) {
  for (size_t i = threadIdx.x; i < count; i += blockDim.x)
    ask(questions[i], &variables[i], answers[i]);
}

struct Value {
  uint64_t bits;
  long double number;
};

// Values that a comparison of the wrong width, signedness or kind would get wrong.
template <class T> std::vector<Value> telling_values() {
  using Limits = std::numeric_limits<T>;
  const auto values_of = [](std::initializer_list<T> list) {
    std::vector<Value> values;
    for (const T value : list)
      values.push_back({to_bits(value), static_cast<long double>(value)});
    return values;
  };
  if constexpr (std::is_integral_v<T>)
    return values_of({Limits::min(), T(-1), 0, 1, T(Limits::max() / 2 + 2), Limits::max()});
  else
    return values_of({-2, -1, T(-0.0), 0, T(0.5), Limits::quiet_NaN()});
}

template <> std::vector<Value> telling_values<__half>() {
  return {{0xc000, -2}, {0xbc00, -1}, {0x8000, 0}, {0, 0}, {0x3800, 0.5}, {0x7e00, NAN}};
}

template <> std::vector<Value> telling_values<__hip_bfloat16>() {
  return {{0xc000, -2}, {0xbf80, -1}, {0x8000, 0}, {0, 0}, {0x7e00, 0x1p125L}, {0x7fc0, NAN}};
}

bool holds(long double left, int comparison, long double right) {
  const bool outcomes[] = {left == right, left != right, left > right,
                           left >= right, left < right,  left <= right};
  return outcomes[comparison];
}

// The indices that the question includes, and those of them that meet it.
struct Truth {
  std::vector<size_t> included, met;

  [[nodiscard]] bool lets_a_wait_end(int quantifier) const {
    return met == included || (quantifier >= kAny && !met.empty());
  }

  [[nodiscard]] bool allows(int quantifier, Answer answer) const {
    if (quantifier <= kAll)
      return answer.result == (met == included ? 1 : 0);
    if (quantifier == kAny)
      return met.empty() ? answer.result == SIZE_MAX
                         : std::count(met.begin(), met.end(), answer.result) == 1;
    return answer.result == met.size() &&
           std::is_permutation(met.begin(), met.end(), answer.indices);
  }
};

enum Mask { kNoStatus, kPartial, kFull, kNoElements, kMasks };

class Quiz {
public:
  // Each form of each type gets every comparison and every mask, `rounds` times.
  explicit Quiz(int rounds) {
#define ADD_TYPE(NAME, T) add_type(kType_##NAME, telling_values<T>(), rounds);
    ALL_TYPES(ADD_TYPE)
  }

  void check(bool on_host) {
    const HeapArray<Variables> variables(variables_);
    std::vector<Answer> answers(questions_.size());
    if (on_host) {
      for (size_t i = 0; i < answers.size(); ++i)
        ask(questions_[i], variables.data() + i, answers[i]);
    } else {
      const DeviceArray<Question> table(questions_);
      const DeviceArray<Answer> results(answers.size());
      ask_in_kernel<<<1, 64>>>(table.data(), table.size(), variables.data(), results.data());
      answers = results.read();
    }
    for (size_t i = 0; i < answers.size(); ++i) {
      const Question &q = questions_[i];
      ASSERT_TRUE(truths_[i].allows(q.quantifier, answers[i]))
          << kTypeFacts[q.type].name << (q.waits ? " wait" : " test") << ", quantifier "
          << q.quantifier << (q.is_vector ? ", vector" : "") << ", comparison " << q.comparison
          << " gave " << answers[i].result;
    }
  }

private:
  void add_type(int type, const std::vector<Value> &values, int rounds) {
    for (int quantifier = 0; quantifier < kQuantifiers; ++quantifier)
      for (int variant = 0; variant < (quantifier == kOne ? 2 : 4); ++variant)
        for (int i = 0; i < 6 * rounds; ++i) {
          const int mask = quantifier == kOne ? kNoStatus : (i + i / 6 + type) % 6 % kMasks;
          const size_t count = quantifier == kOne    ? 1
                               : mask == kNoElements ? 0
                                                     : 2 + dice_.below(kLength - 1);
          const Question question{
              type,  quantifier, i % 6, variant % 2 == 1, variant >= 2, mask != kNoStatus,
              count, {},         {}};
          const bool built =
              sample_of(type).has(form_of(quantifier, question.waits, question.is_vector));
          while (built && !try_to_add(question, mask, values)) {
          }
        }
  }

  // Fails if the question is a wait that would never end.
  bool try_to_add(Question question, int mask, const std::vector<Value> &values) {
    const size_t bytes = kTypeFacts[question.type].bytes;
    Variables variables{};
    Truth truth;
    Value operand = dice_.pick(values);
    for (size_t i = 0; i < question.count; ++i) {
      const Value variable = dice_.pick(values);
      operand = question.is_vector ? dice_.pick(values) : operand;
      memcpy(reinterpret_cast<char *>(variables.words) + i * bytes, &variable.bits, bytes);
      memcpy(reinterpret_cast<char *>(question.operands) + i * bytes, &operand.bits, bytes);
      question.status[i] =
          mask == kFull || (mask == kPartial && dice_.one_in(2)) ? 1 - 3 * dice_.below(2) : 0;
      if (question.status[i] != 0)
        continue;
      truth.included.push_back(i);
      if (holds(variable.number, question.comparison, operand.number))
        truth.met.push_back(i);
    }
    if (question.waits && !truth.lets_a_wait_end(question.quantifier))
      return false;
    questions_.push_back(question);
    variables_.push_back(variables);
    truths_.push_back(truth);
    return true;
  }

  Dice dice_{1};
  std::vector<Question> questions_;
  std::vector<Variables> variables_;
  std::vector<Truth> truths_;
};

TEST(Waits, EveryNameInKernels) { Quiz(TEST_EVERY_CALL ? 6 : 40).check(false); }
TEST(Waits, EveryNameOnTheHost) { Quiz(1).check(true); }

// The flags change only after the waiter has said that it is about to wait.
struct Late {
  Variables flags;
  int waiter_is_at;
};

constexpr int kLateWaits = 2 * kQuantifiers;

// The first flag would end a wait for any, and the last hold up a wait for all, but for the mask.
__host__ __device__ int wait_for_late_flags(Late *late, int sender) {
  int early_returns = 0;
  for (int i = 0; i < kLateWaits; ++i) {
    const int quantifier = i / 2;
    Question question{kType_uint64, quantifier, ROCSHMEM_CMP_EQ, true,           i % 2 == 1,
                      true,         kLength,    {1, 0, 0, 0, 1}, {1, 1, 1, 1, 1}};
    Answer answer{};
    rocshmem_int_atomic_inc(&late[i].waiter_is_at, sender);
    ask(question, &late[i].flags, answer);
    uint64_t *last_sent = &late[i].flags.words[quantifier == kOne ? 0 : 3];
    early_returns += rocshmem_signal_fetch(last_sent) == 1 ? 0 : 1;
  }
  return early_returns;
}

__host__ __device__ void send_late_flags(Late *late, int waiter) {
  for (int i = 0; i < kLateWaits; ++i) {
    const int quantifier = i / 2;
    rocshmem_int_wait_until(&late[i].waiter_is_at, ROCSHMEM_CMP_EQ, 1);
    for (int flag = 0; flag < 4; ++flag)
      if (flag == 0 || flag == 3 || quantifier == kAll) {
        rocshmem_uint64_p(&late[i].flags.words[flag], 1, waiter);
        rocshmem_quiet();
      }
  }
}

__global__ void wait_in_kernel(Late *late, int sender, int *early_returns) {
  *early_returns = wait_for_late_flags(late, sender);
}

__global__ void send_in_kernel(Late *late, int waiter) { send_late_flags(late, waiter); }

TEST(Waits, AKernelWaitsForAHost) {
  const HeapArray<Late> late(kLateWaits);
  const DeviceArray<int> early_returns(1);
  wait_in_kernel<<<1, 1>>>(late.data(), previous_pe(), early_returns.data());
  send_late_flags(late.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(early_returns.read()[0], 0);
}

TEST(Waits, AHostWaitsForAKernel) {
  const HeapArray<Late> late(kLateWaits);
  send_in_kernel<<<1, 1>>>(late.data(), next_pe());
  EXPECT_EQ(wait_for_late_flags(late.data(), previous_pe()), 0);
  finish_everywhere();
}

} // namespace test::waits
