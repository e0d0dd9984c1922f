// Contexts, buffers and communicators that release themselves.
#pragma once

#include <gpuarray/buffer_collectives.h>
#include <gpuarray/error.h>
#include <gpuarray/types.h>
#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <memory>
#include <string>
#include <vector>

#include "support/ranks.h"

#define EXPECT_OK(call) EXPECT_EQ((call), GA_NO_ERROR)

namespace test {

struct Release {
  void operator()(gpucontext *context) const { gpucontext_deref(context); }
  void operator()(gpudata *buffer) const { gpudata_release(buffer); }
  void operator()(gpucomm *comm) const { gpucomm_free(comm); }
};

template <class T> struct Handle : std::unique_ptr<T, Release> {
  using std::unique_ptr<T, Release>::unique_ptr;
  operator T *() const { return this->get(); }
};

using Context = Handle<gpucontext>;
using Buffer = Handle<gpudata>;
using Comm = Handle<gpucomm>;
using Bytes = std::vector<unsigned char>;

inline Context new_context() {
  gpucontext *context = nullptr;
  gpucontext_props *props = nullptr;
  int device = 0;
  EXPECT_EQ(hipGetDevice(&device), hipSuccess);
  EXPECT_OK(gpucontext_props_new(&props));
  EXPECT_OK(gpucontext_props_cuda_dev(props, device));
  EXPECT_OK(gpucontext_init(&context, "hip", props)) << gpucontext_error(nullptr, 0);
  return Context(context);
}

template <class T = unsigned char> Buffer upload(gpucontext *context, std::vector<T> values) {
  Buffer buffer(
      gpudata_alloc(context, values.size() * sizeof(T), values.data(), GA_BUFFER_INIT, nullptr));
  EXPECT_TRUE(buffer) << gpucontext_error(context, 0);
  return buffer;
}

template <class T = unsigned char> std::vector<T> download(gpudata *buffer) {
  size_t bytes = 0;
  EXPECT_OK(gpudata_property(buffer, GA_BUFFER_PROP_SIZE, &bytes));
  std::vector<T> values(bytes / sizeof(T));
  EXPECT_OK(gpudata_read(values.data(), buffer, 0, bytes));
  return values;
}

// Every process makes an id, as programs commonly do, and all but one go unused.
inline gpucommCliqueId share_id(gpucontext *context) {
  gpucommCliqueId id{};
  EXPECT_OK(gpucomm_gen_clique_id(context, &id));
  test_broadcast(&id, sizeof id, test_ranks() - 1);
  return id;
}

// All processes call. One whose `rank` is not below `ranks` stays out.
inline Comm join(gpucontext *context, int ranks = test_ranks(), int rank = test_rank()) {
  const gpucommCliqueId id = share_id(context);
  gpucomm *comm = nullptr;
  if (rank < ranks) {
    EXPECT_OK(gpucomm_new(&comm, context, id, ranks, rank)) << gpucomm_error(context);
  }
  return Comm(comm);
}

// A sum that shows whether a communicator works.
inline void expect_usable(gpucomm *comm) {
  int rank = -1;
  int ranks = -1;
  EXPECT_OK(gpucomm_get_rank(comm, &rank));
  EXPECT_OK(gpucomm_get_count(comm, &ranks));
  const Buffer buffer = upload<int>(gpucomm_context(comm), {1 << rank});
  EXPECT_OK(gpucomm_all_reduce(buffer, 0, buffer, 0, 1, GA_INT, GA_SUM, comm));
  EXPECT_EQ(download<int>(buffer), std::vector{(1 << ranks) - 1});
}

// Tests in which all processes are the ranks of one communicator. A rank that returned early would
// strand the others, so these use EXPECT.
class Joined : public testing::Test {
protected:
  static void SetUpTestSuite() {
    context = new_context();
    comm = join(context);
  }

  static void TearDownTestSuite() {
    context.reset(); // The communicator keeps it alive.
    comm.reset();
  }

  static inline Context context;
  static inline Comm comm;
  const int rank = test_rank();
  const int ranks = test_ranks();
};

} // namespace test
