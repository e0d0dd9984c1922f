// Every typed put, get, put with signal, iput, iget, p and g, in kernels and on the host.
#include "transfers.hpp"
#include "types.hpp"

namespace test::typed {

// The longer step still reaches every type, verb and form.
__host__ __device__ constexpr Sample device_sample(int type) {
  return {type * kVerbs * kForms, TEST_EVERY_CALL ? 1 : 53};
}

#define TYPED_CALLS(FORMS, NAME, T)                                                           \
  auto *dest = reinterpret_cast<T *>(call.dest);                                              \
  const auto *source = reinterpret_cast<const T *>(call.source);                              \
  switch (call_number(call.verb, call.form)) {                                                \
    CONTIGUOUS_CASES(FORMS, NAME##_put, NAME##_get)                                           \
    FORMS(kIput, NAME##_iput, dest, source, call.dest_stride, call.source_stride, call.count, \
          call.pe)                                                                            \
    FORMS(kIget, NAME##_iget, dest, source, call.dest_stride, call.source_stride, call.count, \
          call.pe)                                                                            \
  case call_number(kP, kThreadForm): return rocshmem_##NAME##_p(dest, *source, call.pe);      \
  case call_number(kP, kContextThreadForm):                                                   \
    return rocshmem_ctx_##NAME##_p(ctx, dest, *source, call.pe);                              \
  case call_number(kG, kThreadForm): *dest = rocshmem_##NAME##_g(source, call.pe); break;     \
  case call_number(kG, kContextThreadForm):                                                   \
    *dest = rocshmem_ctx_##NAME##_g(ctx, source, call.pe);                                    \
    break;                                                                                    \
  }

#define DEFINE_CALLERS(NAME, T)                                                               \
  __device__                                                                                  \
      __attribute__((noinline)) void in_kernel_##NAME(rocshmem_ctx_t ctx, const Call &call) { \
    constexpr Sample kSample = device_sample(kType_##NAME);                                   \
    TYPED_CALLS(ALL_FORMS, NAME, T)                                                           \
  }                                                                                           \
  void on_host_##NAME(rocshmem_ctx_t ctx, const Call &call) {                                 \
    constexpr Sample kSample;                                                                 \
    TYPED_CALLS(THREAD_FORMS, NAME, T)                                                        \
  }
ALL_TYPES(DEFINE_CALLERS)

struct Typed {
  __device__ static void make(rocshmem_ctx_t ctx, const Call &call) {
#define IN_KERNEL(NAME, T) \
  case kType_##NAME: return in_kernel_##NAME(ctx, call);
    if (takes_part(scope_of(call.form)))
      switch (call.type) { ALL_TYPES(IN_KERNEL) }
  }
};

void make_on_host(rocshmem_ctx_t ctx, const Call &call) {
#define ON_HOST(NAME, T) \
  case kType_##NAME: return on_host_##NAME(ctx, call);
  switch (call.type) { ALL_TYPES(ON_HOST) }
}

bool moves_one_value(int verb) { return verb == kP || verb == kG; }

Transfer typed_transfer(Dice &dice, int type, int verb, int form, size_t count) {
  constexpr ptrdiff_t kDestStrides[] = {1, 2, 7, -1, -3};
  constexpr ptrdiff_t kSourceStrides[] = {1, 3, 5, -1, -2, 0};
  const size_t bytes = kTypeFacts[type].bytes;
  Transfer transfer{verb,
                    form,
                    moves_one_value(verb) ? 1 : count,
                    dice.below(16 / bytes) * bytes,
                    dice.below(16 / bytes) * bytes,
                    type,
                    bytes};
  if (verb == kIput || verb == kIget) {
    transfer.dest_stride = dice.pick(kDestStrides);
    transfer.source_stride = dice.pick(kSourceStrides);
  }
  return transfer;
}

std::vector<Transfer> typed_transfers(const std::vector<size_t> &counts,
                                      bool (*exists)(int type, int verb, int form)) {
  Dice dice(counts.size());
  std::vector<Transfer> transfers;
  for (int type = 0; type < kTypes; ++type)
    for (int verb = 0; verb < kVerbs; ++verb)
      for (int form = 0; form < kForms; ++form)
        for (const size_t count : counts)
          if (exists(type, verb, form))
            transfers.push_back(typed_transfer(dice, type, verb, form, count));
  return transfers;
}

bool is_thread_form(int /*type*/, int /*verb*/, int form) {
  return scope_of(form) == Scope::kThread;
}

bool is_built_for_kernels(int type, int verb, int form) {
  return moves_one_value(verb) ? is_thread_form(type, verb, form)
                               : device_sample(type).has(call_number(verb, form));
}

bool is_strided_on_host(int type, int verb, int form) {
  return (verb == kIput || verb == kIget) && is_thread_form(type, verb, form);
}

TEST(Typed, EveryNameInKernels) {
  check_in_kernel<Typed>(typed_transfers({0, 5, 131}, is_built_for_kernels), Place::kDevice,
                         dim3(5, 3, 7));
}

TEST(Typed, EveryNameOnTheHost) {
  check_on_host(typed_transfers({5}, is_thread_form), Place::kPageable, make_on_host);
}

TEST(Typed, StridedOnTheHostFromDeviceMemory) {
  check_on_host(typed_transfers({0, 19}, is_strided_on_host), Place::kDevice, make_on_host);
}

} // namespace test::typed
