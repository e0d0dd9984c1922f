#include "stage.hpp"

#include <rocshmem/detail/coll/multinode_abi.h>
#include <rocshmem/detail/team/scratch_abi.h>
#include <sys/mman.h>
#include <unistd.h>

#include <map>
#include <sstream>
#include <utility>

namespace coll {
namespace {

constexpr size_t kStageBytes = size_t{16} << 20;
constexpr int kNoStatus = -77;

__global__ void copy_record(rocshmem_team_t team, rsm_device_team *record) {
  *record = *rocshmem_detail::team_state(ROCSHMEM_CTX_DEFAULT, team);
}

__global__ void create_context(rocshmem_team_t team, rocshmem_ctx_t *ctx) {
  rocshmem_wg_team_create_ctx(team, 0, ctx);
}

__global__ void destroy_context(rocshmem_ctx_t *ctx) { rocshmem_wg_ctx_destroy(ctx); }

std::vector<Form> &all_forms() {
  static std::vector<Form> all;
  return all;
}

} // namespace

uint64_t next_seed(const Team &team) {
  static std::map<std::string, uint64_t> cases_run;
  std::string key = testing::UnitTest::GetInstance()->current_test_info()->name();
  for (const int pe : team.pes)
    key += ' ' + std::to_string(pe);
  return std::hash<std::string>{}(key) + (++cases_run[key] << 20);
}

bool enrol(const Form &form) {
  all_forms().push_back(form);
  return true;
}

std::vector<Form> forms(Suite suite) {
  std::vector<Form> chosen;
  for (const Form &form : all_forms())
    if (form.suite == suite)
      chosen.push_back(form);
  EXPECT_FALSE(chosen.empty());
  return chosen;
}

std::vector<Form> stream_forms() {
  std::vector<Form> chosen;
  for (const Form &form : forms(Suite::kCore))
    if (form.caller == Caller::kStream && !std::strstr(form.name, "_ctx_"))
      chosen.push_back(form);
  return chosen;
}

std::vector<Form> any_memory_forms() {
  std::vector<Form> chosen = stream_forms();
  for (const Form &form : all_forms())
    if (form.suite == Suite::kGrid ||
        (form.suite == Suite::kPacked && form.caller != Caller::kWorkgroup))
      chosen.push_back(form);
  return chosen;
}

Form form_named(const std::string &name) {
  for (const Form &form : all_forms())
    if (form.name == name)
      return form;
  throw std::invalid_argument("no form is named " + name);
}

bool takes_tiles(const Form &form) { return std::strstr(form.name, "_tile_") != nullptr; }

bool takes_functor(const Form &form) { return std::strstr(form.name, "_each_") != nullptr; }

bool has_status(const Form &form) {
  return form.caller == Caller::kGrid || form.operation.is_packed || takes_tiles(form) ||
         form.operation.op != Op::kNone || form.caller == Caller::kWave ||
         (form.caller == Caller::kThread && form.operation.kind != Kind::kBroadcast);
}

size_t cross_over(const Form &form, const Team &team) {
  const int operation =
      form.operation.kind == Kind::kBroadcast ? RSM_OP_BROADCAST : RSM_OP_ALLREDUCE;
  const rsm_form scope = form.caller == Caller::kThread ? RSM_BY_THREAD
                         : form.caller == Caller::kWave ? RSM_BY_WAVE
                                                        : RSM_BY_WORKGROUP;
  return rsm_ll_max_bytes(rsm_ll_member_bytes(team.size()), operation, scope) /
         form.operation.element.bytes;
}

std::vector<size_t> small_and_large(const Form &form, const Team &team) {
  return {67, cross_over(form, team) + 67};
}

rsm_device_team record_of(const Team &team) {
  const test::DeviceArray<rsm_device_team> record(1);
  copy_record<<<1, 1>>>(team.handle, record.data());
  return record.read()[0];
}

std::vector<size_t> grid_cross_overs(const Operation &operation, const Team &team) {
  const rsm_device_team record = record_of(team);
  const int code = operation.kind == Kind::kBroadcast ? RSM_OP_BROADCAST
                   : operation.kind == Kind::kReduce  ? RSM_OP_ALLREDUCE
                                                      : RSM_OP_ALLTOALL;
  constexpr size_t kStep = 16;
  const auto protocol = [&](size_t bytes) {
    return rsm_choose_protocol(
        {record.limits, record.scratch.bytes, team.size(), 0, code, 0, bytes},
        rsm_scratch_ll_part_bytes(record.scratch.bytes, team.size()));
  };
  const size_t longest = RSM_LL_MAX_BYTES_WORKGROUP + record.scratch.bytes / 8;
  std::vector<size_t> counts;
  for (size_t bytes = kStep; bytes <= longest; bytes += kStep) {
    size_t last = bytes;
    if (protocol(bytes) == protocol(bytes + kStep))
      continue;
    while (protocol(last + 1) == protocol(bytes))
      ++last;
    counts.push_back(last / operation.element.bytes);
  }
  return counts;
}

std::vector<size_t> count_for_each_protocol(const Operation &operation, const Team &team) {
  std::vector<size_t> counts{67};
  for (const size_t count : grid_cross_overs(operation, team))
    counts.push_back(count + 13);
  return counts;
}

size_t count_for_several_rounds(const Operation &operation, const Team &team) {
  const size_t bytes = std::clamp<size_t>(record_of(team).scratch.bytes, 64 << 10, 1 << 20) * 9 / 8;
  const bool has_blocks = operation.kind != Kind::kBroadcast && operation.kind != Kind::kReduce;
  return bytes / (has_blocks ? team.size() : 1) / operation.element.bytes + 3;
}

// Some devices can reach all memory that the host can, so this is closed to the host too.
Address unreachable() {
  constexpr size_t kBytes = 1 << 20;
  static void *const pages = mmap(nullptr, kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return {static_cast<char *>(pages) + kBytes / 2};
}

void dawdle() { usleep(2000); }

Stage::Stage()
    : heap_(static_cast<unsigned char *>(rocshmem_malloc(kStageBytes))),
      alone_(Team(), test::my_pe(), 1, 1) {
  EXPECT_HIP(hipHostMalloc(&notes_, sizeof *notes_));
  EXPECT_EQ(rocshmem_team_create_ctx(alone_.handle, 0, &host_ctx_), 0);
  create_context<<<1, 1, 0, stream_>>>(alone_.handle, &notes_->device_ctx);
  EXPECT_HIP(hipStreamSynchronize(stream_));
}

Stage::~Stage() {
  destroy_context<<<1, 1, 0, stream_>>>(&notes_->device_ctx);
  test::finish_everywhere();
  if (registered_) {
    EXPECT_EQ(rocshmem_buffer_unregister(registered_->data()), 0);
  }
  rocshmem_ctx_destroy(host_ctx_);
  EXPECT_HIP(hipHostFree(notes_));
  if (plain_) {
    EXPECT_HIP(hipFree(plain_));
  }
  rocshmem_free(heap_);
}

void Stage::use_registered_source() {
  registered_ = std::make_unique<test::DeviceArray<unsigned char>>(kStageBytes);
  EXPECT_EQ(rocshmem_buffer_register(registered_->data(), kStageBytes), 0);
}

void Stage::run(const Form &form, const Team &team, size_t count, Placement placement) {
  if (team.rank() < 0)
    return;
  load(form, team, count, placement);
  start();
  expect_result();
}

void Stage::open_scratch(const Team &team) {
  const Form form = form_named("host rocshmem_float_sum_reduce_on_stream");
  const Home usual = std::exchange(home, Home{true});
  const size_t eager = team.nodes().size() > 1 ? RSM_EAGER_BYTES / sizeof(float) : 0;
  run(form, team, std::max(cross_over(form, team), eager) + 1);
  home = usual;
}

void Stage::run_with_latecomer(const Form &form, const Team &team, size_t count, int late_rank,
                               Placement placement) {
  if (team.rank() < 0)
    return;
  load(form, team, count, placement);
  if (rank_ != late_rank)
    load_new_data();
  rocshmem_team_sync(team.handle);
  if (rank_ == late_rank) {
    dawdle();
    expect_untouched(memory_);
    load_new_data();
  }
  start();
  expect_result();
}

void Stage::load(const Form &form, const Team &team, size_t count, Placement placement) {
  form_ = form;
  rank_ = team.rank();
  case_ = (takes_tiles(form) ? tile_case : buffer_case)(form.operation, team.size(), count,
                                                        placement, next_seed(team));
  case_.nodes = team.nodes();
  if (vary_dest)
    vary_dest(case_, rank_);
  if (case_.bytes > kStageBytes / (source_home ? 2 : 1) - 1024 || team.size() > Notes::kMaxMembers)
    throw std::length_error("too large for the stage: " + description());
  memory_ = address_of(home);
  source_memory_ = registered_   ? registered_->data() + rank_ * form.operation.element.alignment
                   : source_home ? address_of(*source_home) + kStageBytes / 2
                                 : memory_;
  call = {form.kernel ? notes_->device_ctx : host_ctx_,
          team.handle,
          {memory_ + origin(case_, case_.dest, rank_)},
          {source_memory_ + origin(case_, case_.source, rank_)},
          static_cast<ptrdiff_t>(count),
          case_.root,
          stream_,
          notes_->dest_counts,
          notes_->dest_starts,
          notes_->source_counts,
          notes_->source_starts,
          case_.dest.strides,
          case_.source.strides,
          case_.start,
          case_.boundary,
          0,
          &notes_->status};
  load_new_data();
}

void Stage::load_new_data() {
  ++case_.seed;
  for (int peer = 0; peer < case_.members; ++peer) {
    notes_->dest_counts[peer] = received(case_, peer, rank_).count;
    notes_->dest_starts[peer] = received(case_, peer, rank_).start;
    notes_->source_counts[peer] = sent(case_, rank_, peer).count;
    notes_->source_starts[peer] = sent(case_, rank_, peer).start;
  }
  if (form_.operation.is_packed) {
    const int last = case_.members - 1;
    call.capacity = notes_->dest_starts[last] + notes_->dest_counts[last];
    std::fill_n(notes_->dest_counts, case_.members, SIZE_MAX);
    std::fill_n(notes_->dest_starts, case_.members, SIZE_MAX);
  }
  notes_->status = kNoStatus;
  const Bytes memory = memory_before(case_, rank_);
  copy(memory_, memory.data());
  if (source_memory_ != memory_)
    copy(source_memory_, memory.data());
}

void Stage::start() {
  notes_->outcome = {};
  if (form_.kernel)
    hipLaunchKernelGGL(form_.kernel, grid, block, 0, stream_, call, &notes_->outcome);
  else
    (form_.host_call(call) == 0 ? notes_->outcome.accepted : notes_->outcome.refused) = true;
  EXPECT_HIP(hipGetLastError());
}

void Stage::expect_result() {
  const Bytes found = read(memory_);
  EXPECT_TRUE(outcome().accepted && !outcome().refused) << description();
  EXPECT_TRUE(test::same_bytes(found, memory_after(case_, rank_, found))) << description();
  if (source_memory_ != memory_)
    expect_untouched(source_memory_);
  if (form_.operation.is_packed)
    expect_packed_layout();
}

void Stage::expect_packed_layout() {
  for (int peer = 0; peer < case_.members; ++peer) {
    EXPECT_EQ(notes_->dest_counts[peer], received(case_, peer, rank_).count) << description();
    EXPECT_EQ(notes_->dest_starts[peer], received(case_, peer, rank_).start) << description();
  }
}

void Stage::expect_refusal() {
  expect_untouched(memory_);
  EXPECT_TRUE(outcome().refused && !outcome().accepted) << description();
}

void Stage::expect_untouched(const unsigned char *memory) {
  EXPECT_TRUE(test::same_bytes(read(memory), memory_before(case_, rank_))) << description();
}

void Stage::copy(void *to, const void *from) {
  EXPECT_HIP(hipMemcpyAsync(to, from, case_.bytes, hipMemcpyDefault, stream_));
  EXPECT_HIP(hipStreamSynchronize(stream_));
}

Bytes Stage::read(const unsigned char *memory) {
  Bytes bytes(case_.bytes);
  copy(bytes.data(), memory);
  return bytes;
}

unsigned char *Stage::address_of(Home where) {
  if (where.is_plain && !plain_) {
    EXPECT_HIP(hipMalloc(&plain_, kStageBytes));
  }
  // A kernel takes pointers to elements, which must be aligned.
  return (where.is_plain ? plain_ : heap_) +
         where.skew * (form_.kernel ? form_.operation.element.alignment : 1);
}

// A packed call that a stream has accepted gives its verdict later, from the device.
Outcome Stage::outcome() const {
  if (form_.kernel || !form_.operation.is_packed || notes_->outcome.refused)
    return notes_->outcome;
  return {notes_->status == 0, notes_->status != 0 && notes_->status != kNoStatus};
}

std::string Stage::description() const {
  std::ostringstream text;
  text << form_.name << ", rank " << rank_ << " of " << case_.members << ", root " << case_.root
       << ", block " << block.x << 'x' << block.y << 'x' << block.z << ", dest at "
       << case_.dest.origin << ", source at " << case_.source.origin
       << (home.is_plain ? ", plain + " : ", heap + ") << home.skew
       << (source_home ? ", source apart" : "");
  for (int d = 0; d < case_.operation.dimensions; ++d)
    text << ", [" << case_.start.of[d] << ", " << case_.boundary.of[d] << ") by "
         << case_.dest.strides.of[d] << " and " << case_.source.strides.of[d];
  return text.str();
}

} // namespace coll
