// Contexts and buffers, which need no other rank.
#include <cstring>
#include <set>

#include "handles.hpp"

namespace test {
namespace {

static_assert(GA_INVALID_ERROR == 4 && GA_DEVSUP_ERROR == 8 && GA_NODEV_ERROR == 14 &&
              GA_COMM_ERROR == 16 && GA_XLARGE_ERROR == 17 && GA_LOAD_ERROR == 18);
static_assert(GA_BYTE == 1 && GA_INT == 5 && GA_LONG == 7 && GA_ULONG == 8 && GA_FLOAT == 11 &&
              GA_DOUBLE == 12 && GA_CQUAD == 16 && GA_HALF == 23 && GA_NBASE == 26);
static_assert(GA_SUM == 0 && GA_PROD == 1 && GA_MAX == 2 && GA_MIN == 3);
static_assert(sizeof(gpucommCliqueId) == 128 && GPUARRAY_API_VERSION == 2);

bool mentions(const char *message, const char *words) {
  return std::strstr(message, words) != nullptr;
}

TEST(Local, EachStatusHasItsOwnText) {
  std::set<std::string> texts;
  for (int status = -1; status <= GA_LOAD_ERROR + 1; ++status)
    texts.insert(gpuarray_error_str(status));
  EXPECT_EQ(texts.size(), GA_LOAD_ERROR + 2U);
}

TEST(Local, PropertiesAreCheckedAndConsumed) {
  gpucontext_props *props = nullptr;
  EXPECT_EQ(gpucontext_props_new(nullptr), GA_VALUE_ERROR);
  EXPECT_EQ(gpucontext_props_cuda_dev(nullptr, 0), GA_VALUE_ERROR);
  gpucontext_props_del(nullptr);
  EXPECT_OK(gpucontext_props_new(&props));
  EXPECT_OK(gpucontext_props_opencl_dev(props, 7, 7));
  EXPECT_OK(gpucontext_props_cuda_dev(props, 0));
  EXPECT_OK(gpucontext_props_sched(props, GA_CTX_SCHED_MULTI));
  EXPECT_EQ(gpucontext_props_sched(props, 3), GA_INVALID_ERROR);
  EXPECT_OK(gpucontext_props_set_single_stream(props));
  EXPECT_OK(gpucontext_props_kernel_cache(props, "unused"));
  EXPECT_OK(gpucontext_props_alloc_cache(props, 8, 8));
  EXPECT_EQ(gpucontext_props_alloc_cache(props, 9, 8), GA_VALUE_ERROR);
  gpucontext *context = nullptr;
  EXPECT_OK(gpucontext_init(&context, "cuda", props));
  EXPECT_NE(Context(context).get(), new_context().get());
}

TEST(Local, InitNamesWhatItCannotFind) {
  const struct {
    const char *name;
    int device, status;
    const char *message;
  } cases[] = {{"opencl", 0, GA_UNSUPPORTED_ERROR, "opencl"},
               {"vulkan", 0, GA_INVALID_ERROR, "vulkan"},
               {nullptr, 0, GA_INVALID_ERROR, "null"},
               {"hip", 4096, GA_IMPL_ERROR, "4096"},
               {"hip", -2, GA_IMPL_ERROR, "-2"}};
  for (const auto &[name, device, status, message] : cases) {
    gpucontext_props *props = nullptr;
    EXPECT_OK(gpucontext_props_new(&props));
    EXPECT_OK(gpucontext_props_cuda_dev(props, device));
    auto *context = reinterpret_cast<gpucontext *>(&props);
    EXPECT_EQ(gpucontext_init(&context, name, props), status);
    EXPECT_EQ(context, nullptr);
    EXPECT_PRED2(mentions, gpucontext_error(nullptr, 0), message);
  }
  EXPECT_EQ(gpucontext_init(nullptr, "hip", nullptr), GA_VALUE_ERROR);
}

TEST(Local, AMessageStaysWithItsContextUntilTheNextFailure) {
  const Context context = new_context();
  const Context other = new_context();
  const Buffer buffer = upload(context, Bytes(5));
  EXPECT_STREQ(gpucontext_error(context, GA_VALUE_ERROR), "");
  EXPECT_EQ(gpudata_memset(buffer, 77, 0), GA_VALUE_ERROR);
  EXPECT_OK(gpudata_memset(buffer, 0, 0));
  EXPECT_PRED2(mentions, gpucontext_error(context, 0), "gpudata_memset: 0 bytes at offset 77");
  EXPECT_PRED2(mentions, gpucomm_error(context), "has 5.");
  EXPECT_STREQ(gpucontext_error(other, 0), "");
}

TEST(Local, AllocationSetsItsStatusOnlyOnFailure) {
  const Context context = new_context();
  const auto status_of = [&](size_t bytes, int flags) {
    int status = -1;
    const Buffer buffer(gpudata_alloc(context, bytes, nullptr, flags, &status));
    EXPECT_EQ(buffer.get() != nullptr, status == -1);
    return status;
  };
  EXPECT_EQ(status_of(8, GA_BUFFER_INIT), GA_VALUE_ERROR);
  EXPECT_EQ(status_of(8, GA_BUFFER_READ_ONLY | GA_BUFFER_WRITE_ONLY), GA_VALUE_ERROR);
  EXPECT_EQ(status_of(8, GA_BUFFER_HOST), GA_DEVSUP_ERROR);
  EXPECT_EQ(status_of(size_t{1} << 45, 0), GA_MEMORY_ERROR);
  EXPECT_EQ(status_of(SIZE_MAX, 0), GA_MEMORY_ERROR);
  EXPECT_EQ(status_of(0, 0), -1);
  EXPECT_EQ(status_of(8, GA_BUFFER_READ_ONLY), -1);
  EXPECT_EQ(gpudata_alloc(nullptr, 8, nullptr, 0, nullptr), nullptr);
}

TEST(Local, WritesMovesAndFillsHappenInOrder) {
  const Context context = new_context();
  const Buffer from = upload(context, {1, 2, 3, 4});
  const Buffer to = upload(context, Bytes(7));
  EXPECT_OK(gpudata_sync(to));
  EXPECT_OK(gpudata_memset(to, 1, 9));
  EXPECT_OK(gpudata_write(from, 3, "\x05", 1));
  EXPECT_OK(gpudata_move(to, 2, from, 1, 3));
  EXPECT_OK(gpudata_memset(from, 0, 0));
  EXPECT_OK(gpudata_sync(to));
  EXPECT_EQ(download(to), (Bytes{0, 9, 2, 3, 5, 9, 9}));
  Bytes part(2);
  EXPECT_OK(gpudata_read(part.data(), to, 3, 2));
  EXPECT_EQ(part, (Bytes{3, 5}));
}

TEST(Local, RangesAreHeldToTheRequestedSize) {
  const Context context = new_context();
  const Buffer buffer = upload(context, Bytes(10, 1));
  const Buffer roomy = upload(context, Bytes(64, 2));
  Bytes host(64, 3);
  for (const auto &[offset, bytes] :
       {std::pair<size_t, size_t>{0, 11}, {10, 1}, {11, 1}, {SIZE_MAX, 2}, {2, SIZE_MAX}})
    for (const int status : {gpudata_write(buffer, offset, host.data(), bytes),
                             gpudata_read(host.data(), buffer, offset, bytes),
                             gpudata_move(buffer, offset, roomy, 0, bytes),
                             gpudata_move(roomy, 0, buffer, offset, bytes)})
      EXPECT_EQ(status, GA_VALUE_ERROR) << offset << ", " << bytes;
  for (const int status :
       {gpudata_memset(buffer, 11, 0), gpudata_move(buffer, 11, roomy, 0, 0),
        gpudata_move(buffer, 0, upload(new_context(), Bytes(1)), 0, 1),
        gpudata_write(buffer, 0, nullptr, 1), gpudata_read(nullptr, buffer, 0, 1),
        gpudata_write(nullptr, 0, host.data(), 1), gpudata_move(buffer, 0, nullptr, 0, 1),
        gpudata_memset(nullptr, 0, 0), gpudata_sync(nullptr)})
    EXPECT_EQ(status, GA_VALUE_ERROR);
  for (const int status :
       {gpudata_memset(buffer, 10, 0), gpudata_move(buffer, 10, roomy, 64, 0),
        gpudata_write(buffer, 99, nullptr, 0), gpudata_read(nullptr, buffer, 99, 0)})
    EXPECT_OK(status);
  EXPECT_EQ(download(buffer), Bytes(10, 1));
  EXPECT_EQ(download(roomy), Bytes(64, 2));
  EXPECT_EQ(host, Bytes(64, 3));
  EXPECT_EQ(gpudata_write(Buffer(gpudata_alloc(context, 0, nullptr, 0, nullptr)), 0, "", 1),
            GA_VALUE_ERROR);
}

TEST(Local, ABufferCountsItsReferencesAndKeepsItsContext) {
  const Buffer buffer = upload(new_context(), Bytes(3, 7));
  unsigned references = 0;
  gpudata_retain(buffer);
  EXPECT_OK(gpudata_property(buffer, GA_BUFFER_PROP_REFCNT, &references));
  EXPECT_EQ(references, 2U);
  gpudata_release(buffer);
  gpudata_release(nullptr);
  gpucontext *context = nullptr;
  EXPECT_OK(gpudata_property(buffer, GA_BUFFER_PROP_CTX, &context));
  EXPECT_EQ(context, gpudata_context(buffer));
  EXPECT_EQ(gpudata_property(buffer, 515, &references), GA_INVALID_ERROR);
  EXPECT_EQ(gpudata_property(buffer, GA_BUFFER_PROP_SIZE, nullptr), GA_VALUE_ERROR);

  // Its source is released with the move still pending.
  EXPECT_OK(gpudata_move(buffer, 1, upload(context, Bytes(1 << 20, 8)), 0, 2));
  EXPECT_EQ(download(buffer), (Bytes{7, 8, 8}));
}

} // namespace
} // namespace test
