#include "stage.hpp"

#include <rocshmem/detail/team/team_abi.h>
#include <unistd.h>

#include <map>
#include <sstream>

namespace coll {
namespace {

constexpr size_t kStageBytes = size_t{16} << 20;

__global__ void create_context(rocshmem_team_t team, rocshmem_ctx_t *ctx) {
  rocshmem_wg_team_create_ctx(team, 0, ctx);
}

__global__ void destroy_context(rocshmem_ctx_t *ctx) { rocshmem_wg_ctx_destroy(ctx); }

// The members of a team draw the same seeds, whatever other teams they have been in. No two cases
// of a test share one, so stale data never passes for new.
uint64_t next_seed(const Team &team) {
  static std::map<std::string, uint64_t> cases_run;
  std::string key = testing::UnitTest::GetInstance()->current_test_info()->name();
  for (const int pe : team.pes)
    key += ' ' + std::to_string(pe);
  return std::hash<std::string>{}(key) + (++cases_run[key] << 20);
}

std::vector<Form> &all_forms() {
  static std::vector<Form> all;
  return all;
}

} // namespace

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

Form form_named(const std::string &name) {
  for (const Form &form : all_forms())
    if (form.name == name)
      return form;
  throw std::invalid_argument("no form is named " + name);
}

bool takes_tiles(const Form &form) { return std::strstr(form.name, "_tile_") != nullptr; }

bool has_status(const Form &form) {
  return takes_tiles(form) || form.operation.op != Op::kNone || form.caller == Caller::kWave ||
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
    expect_untouched(heap_);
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
  if (case_.bytes > kStageBytes - 1024 || team.size() > Notes::kMaxMembers)
    throw std::length_error("too large for the stage: " + description());
  call = {form.kernel ? notes_->device_ctx : host_ctx_,
          team.handle,
          {heap_ + origin(case_, case_.dest, rank_)},
          {(registered_ ? local_memory() : heap_) + origin(case_, case_.source, rank_)},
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
          case_.boundary};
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
  const Bytes memory = memory_before(case_, rank_);
  copy(heap_, memory.data());
  if (registered_)
    copy(local_memory(), memory.data());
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
  const Bytes found = read(heap_);
  EXPECT_TRUE(notes_->outcome.accepted && !notes_->outcome.refused) << description();
  EXPECT_TRUE(test::same_bytes(found, memory_after(case_, rank_, found))) << description();
  if (registered_)
    expect_untouched(local_memory());
}

void Stage::expect_refusal() {
  expect_untouched(heap_);
  EXPECT_TRUE(notes_->outcome.refused && !notes_->outcome.accepted) << description();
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

unsigned char *Stage::local_memory() const {
  return registered_->data() + rank_ * form_.operation.element.alignment;
}

std::string Stage::description() const {
  std::ostringstream text;
  text << form_.name << ", rank " << rank_ << " of " << case_.members << ", root " << case_.root
       << ", block " << block.x << 'x' << block.y << 'x' << block.z << ", dest at "
       << case_.dest.origin << ", source at " << case_.source.origin;
  for (int d = 0; d < case_.operation.dimensions; ++d)
    text << ", [" << case_.start.of[d] << ", " << case_.boundary.of[d] << ") by "
         << case_.dest.strides.of[d] << " and " << case_.source.strides.of[d];
  return text.str();
}

} // namespace coll
