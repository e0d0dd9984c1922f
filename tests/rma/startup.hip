// What a program asks of the library before it moves data: queries, launches and modules.
#include <string>

#include "forms.hpp"

namespace test::startup {

TEST(Queries, AgreeWithTheMacros) {
  int major = 0, minor = 0, patch = -1, level = -1;
  char name[ROCSHMEM_MAX_NAME_LEN];
  rocshmem_info_get_version(&major, &minor);
  EXPECT_EQ(std::pair(major, minor), std::pair(1, 4));
  EXPECT_EQ(std::pair(major, minor), std::pair(ROCSHMEM_MAJOR_VERSION, ROCSHMEM_MINOR_VERSION));
  rocshmem_vendor_get_version_info(&major, &minor, &patch);
  EXPECT_EQ(std::tuple(major, minor, patch),
            std::tuple(ROCSHMEM_VENDOR_MAJOR_VERSION, ROCSHMEM_VENDOR_MINOR_VERSION,
                       ROCSHMEM_VENDOR_PATCH_VERSION));
  EXPECT_EQ(std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch),
            rocshmem::VERSION);
  EXPECT_GE(std::pair(major, minor), std::pair(3, 3)) << "PyTorch refuses an older release";
  rocshmem_info_get_name(name);
  EXPECT_STREQ(name, ROCSHMEM_VENDOR_STRING);
  rocshmem_query_thread(&level);
  EXPECT_EQ(level, ROCSHMEM_THREAD_MULTIPLE);
}

// Written as programs were before the set-up calls and the wg_ prefix went.
__global__ void old_style(int *answers) {
  __shared__ uint4 stage[64];
  rocshmem_wg_init();
  rocshmem_wg_init_thread(ROCSHMEM_THREAD_MULTIPLE, &answers[0]);
  rocshmem_query_thread(&answers[1]);
  rocshmem_set_lds_stage(stage, sizeof stage);
  rocshmem_set_tdm_lds(stage, sizeof stage);
  const int next = (rocshmem_my_pe() + 1) % rocshmem_n_pes();
  if (threadIdx.x == 0) {
    answers[2] =
        static_cast<int>(rocshmem_query_lds_stage_bytes() - rocshmem_query_tdm_lds_bytes());
    rocshmem_int_p(&answers[3], rocshmem_my_pe(), next);
  }
  rocshmem_wg_barrier_all();
  answers[4] = answers[3];
  rocshmem_threadfence_system();
  rocshmem_wg_sync_all();
  answers[5] = rocshmem_int_g(&answers[4], next);
  rocshmem_wg_finalize();
}

TEST(Queries, DeprecatedNamesStillWork) {
  const HeapArray<int> answers(std::vector<int>(6, -1));
  old_style<<<1, 64>>>(answers.data());
  finish_everywhere();
  EXPECT_EQ(answers.read(),
            (std::vector<int>{ROCSHMEM_THREAD_WG_FUNNELED, ROCSHMEM_THREAD_WG_FUNNELED, 0,
                              previous_pe(), previous_pe(), my_pe()}));
}

// Ends only if every block of every PE is resident at once.
__global__ void meet_every_block(int *arrivals, int step, int all_blocks) {
  if (threadIdx.x != 0)
    return;
  for (int pe = 0; pe < rocshmem_n_pes(); ++pe)
    rocshmem_int_atomic_add(arrivals, step, pe);
  rocshmem_int_wait_until(arrivals, ROCSHMEM_CMP_EQ, step * all_blocks);
  rocshmem_quiet();
}

TEST(CollectiveLaunch, RunsTheLargestGridAndRefusesALargerOne) {
  constexpr unsigned kThreads = 128;
  const HeapArray<int> arrivals(1);
  int *address = arrivals.data();
  int step = 3;
  int all_blocks = 0;
  void *arguments[] = {&address, &step, &all_blocks};
  const auto launch = [&](dim3 grid) {
    const int status =
        rocshmem_collective_launch(meet_every_block, grid, kThreads, arguments, 0, nullptr);
    finish_everywhere();
    return status;
  };
  int blocks = 0;
  ASSERT_EQ(rocshmem_collective_launch_query_gridsize(meet_every_block, kThreads, 0, &blocks), 0);
  ASSERT_GT(blocks, 0);
  EXPECT_NE(launch(blocks + 1), 0);
  EXPECT_NE(launch(dim3(1, blocks, 2)), 0);
  EXPECT_NE(launch(my_pe() == 0 ? blocks + 1 : 1), 0) << "one PE's refusal must stop them all";
  EXPECT_EQ(arrivals.read()[0], 0);

  // Hosts have their own limits, but the tests' hosts are made of one machine and share its GPU.
  if (host_of(n_pes() - 1) != 0 || host_of(1 % n_pes()) != 0)
    blocks /= n_pes();
  const HeapArray<int> sum(std::vector<int>{blocks});
  rocshmem_int_sum_reduce(ROCSHMEM_TEAM_WORLD, sum.data(), sum.data(), 1);
  all_blocks = sum.read()[0];
  EXPECT_EQ(launch(blocks), 0);
  EXPECT_EQ(arrivals.read()[0], step * all_blocks);
}

// The build puts the modules beside this program.
class Module {
public:
  explicit Module(const std::string &name) {
    const std::string program = testing::internal::GetArgvs()[0];
    EXPECT_HIP(hipModuleLoad(&module_, (program.substr(0, program.rfind('/') + 1) + name).c_str()));
  }
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;
  ~Module() { EXPECT_HIP(hipModuleUnload(module_)); }
  operator hipModule_t() const { return module_; }

  template <class T> T read(const char *name) const {
    hipDeviceptr_t address = nullptr;
    size_t bytes = 0;
    T value{};
    EXPECT_HIP(hipModuleGetGlobal(&address, &bytes, module_, name));
    EXPECT_HIP(hipMemcpy(&value, address, sizeof value, hipMemcpyDefault));
    return value;
  }

private:
  hipModule_t module_ = nullptr;
};

__global__ void put_through(rocshmem_ctx_t ctx, int *word, int pe) {
  rocshmem_ctx_int_p(ctx, word, ctx == ROCSHMEM_CTX_DEFAULT ? rocshmem_ctx_my_pe(ctx) + 1 : -1, pe);
  rocshmem_ctx_quiet(ctx);
}

void expect_prepared(const Module &module) {
  const auto ctx = module.read<rocshmem_ctx_t>("ROCSHMEM_CTX_DEFAULT");
  EXPECT_EQ(module.read<rocshmem_team_t>("ROCSHMEM_TEAM_WORLD"), ROCSHMEM_TEAM_WORLD);
  EXPECT_EQ(module.read<rocshmem_team_t>("ROCSHMEM_TEAM_SHARED"), ROCSHMEM_TEAM_SHARED);
  ASSERT_EQ(ctx.ctx_opaque, rocshmem_get_device_ctx());
  const HeapArray<int> word(1);
  put_through<<<1, 1>>>(ctx, word.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(word.read()[0], previous_pe() + 1);
}

TEST(Modules, GetTheJobsState) {
  const Module module("complete.module");
  EXPECT_EQ(rocshmem_hipmodule_init(module), 0);
  EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
  expect_prepared(module);
}

TEST(Modules, RunKernelsThatCallTheLibrary) {
  const Module module("kernels.module");
  ASSERT_EQ(rocshmem_hipmodule_init(module), 0);
  EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
  hipFunction_t kernel = nullptr;
  EXPECT_HIP(hipModuleGetFunction(&kernel, module, "greet_next_pe"));

  const HeapArray<int> words(2);
  struct {
    char times;
    int *word;
  } packed = {2, words.data()};
  void *args[] = {&packed.times, &packed.word};
  EXPECT_HIP(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, args, nullptr));
  packed = {3, words.data() + 1};
  size_t bytes = sizeof packed;
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   HIP_LAUNCH_PARAM_END};
  EXPECT_HIP(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  finish_everywhere();
  EXPECT_EQ(words.read(), (std::vector<int>{2 * (previous_pe() + 1), 3 * (previous_pe() + 1)}));
}

TEST(Modules, CanBePreparedDuringGraphCapture) {
  const Module module("complete.module");
  const Stream stream;
  const Graph graph(stream, [&] { EXPECT_EQ(rocshmem_hipmodule_init(module, stream), 0); });
  graph.replay();
  expect_prepared(module);
}

TEST(Modules, AreRefusedUnchangedIfAGlobalIsMissingOrTheWrongSize) {
  for (const char *name : {"missing.module", "narrow.module"}) {
    const Module module(name);
    EXPECT_EQ(rocshmem_hipmodule_init(module), ROCSHMEM_ERROR) << name;
    EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
    EXPECT_EQ(module.read<void *>("ROCSHMEM_CTX_DEFAULT"), nullptr) << name;
  }
  static_cast<void>(hipGetLastError()); // the failed look-up
}

} // namespace test::startup
