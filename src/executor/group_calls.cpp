// With ROCSHMEM_CHECK: all threads of a wave or block must make its call, with equal arguments.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <string>
#include <string_view>

#include "executor/lanes.hpp"

namespace rocshmem_detail::cpu {
namespace {

using std::string;
using std::to_string;

// Each thread may pass its own variable for these.
constexpr std::string_view kMayDiffer[] = {"ctx", "dest_nelems", "dest_displs", "source_nelems",
                                           "source_displs"};

// Takes the `index`th from a list such as "(call, dest, rsm_bytes(nelems, 4), pe)".
std::string_view argument_name(const char *list, size_t index) {
  const char *start = list + 1;
  const char *end = start;
  for (int depth = 0; depth > 0 || (*end != ')' && (*end != ',' || index > 0)); ++end) {
    depth += (*end == '(') - (*end == ')');
    if (depth == 0 && *end == ',') {
      --index;
      start = end + 1;
    }
  }
  std::string_view name(start, end - start);
  name.remove_prefix(name.find_first_not_of(' '));
  return name == "call" ? "the context" : name.rfind("rsm_bytes", 0) == 0 ? "the byte count" : name;
}

string text_of(rsm_cpu_argument argument) {
  char text[24];
  snprintf(text, sizeof text, argument.is_address ? "%#" PRIx64 : "%" PRId64, argument.bits);
  return text;
}

string text_of(uint3 at) {
  return "(" + to_string(at.x) + ", " + to_string(at.y) + ", " + to_string(at.z) + ")";
}

class Group {
public:
  Group(const Lane *lanes, const Wave *waves, unsigned first, unsigned end, const Lane &caller)
      : lanes_(lanes), waves_(waves), first_(first), end_(end), caller_(caller),
        call_(*caller.call) {}

  void check() const {
    for (unsigned lane = first_; lane < end_; ++lane)
      if (!is_here(lane))
        report_absence(lane);
    for (size_t index = 0; index < call_.count; ++index)
      for (unsigned lane = first_; lane < end_; ++lane)
        if (differs(lane, index) && !may_differ(argument_name(call_.argument_names, index)))
          report_difference(lane, index);
  }

private:
  static bool may_differ(std::string_view name) {
    return std::find(std::begin(kMayDiffer), std::end(kMayDiffer), name) != std::end(kMayDiffer);
  }

  [[nodiscard]] bool is_here(unsigned lane) const {
    const rsm_cpu_group_call *theirs = lanes_[lane].call;
    return theirs != nullptr && std::string_view(theirs->name) == call_.name &&
           theirs->count == call_.count;
  }

  [[nodiscard]] bool differs(unsigned lane, size_t index) const {
    return lanes_[lane].call->arguments[index].bits != call_.arguments[index].bits;
  }

  [[nodiscard]] string whereabouts(unsigned lane) const {
    const Wave &wave = waves_[lane / warpSize];
    const uint64_t bit = uint64_t{1} << lane % warpSize;
    return lanes_[lane].call != nullptr   ? string("at ") + lanes_[lane].call->name
           : (wave.live & bit) == 0       ? "already out of the kernel"
           : (wave.at_barrier & bit) != 0 ? "at a __syncthreads"
                                          : "at a shuffle, vote or __syncwarp";
  }

  // Such as "3 of the block's 64 threads, first thread (5, 0, 0),".
  template <class Holds> [[nodiscard]] string those(unsigned first, Holds holds) const {
    unsigned count = 0;
    for (unsigned lane = first; lane < end_; ++lane)
      count += holds(lane);
    return to_string(count) + " of the " + noun() + "'s " + to_string(end_ - first_) +
           " threads, first thread " + text_of(lanes_[first].index) + ",";
  }

  [[nodiscard]] string noun() const { return call_.whole_block ? "block" : "wave"; }

  [[noreturn]] void fail(const string &fault, const string &cure) const {
    const string problem = "in block " + text_of(blockIdx) + ", thread " + text_of(caller_.index) +
                           fault + ". Every thread of the " + noun() + " must " + cure + ".";
    rocshmem_cpu_fail(call_.name, problem.c_str());
  }

  [[noreturn]] void report_absence(unsigned absent) const {
    const string place = whereabouts(absent);
    fail(" makes this call, but " +
             those(absent, [&](unsigned lane) { return whereabouts(lane) == place; }) + " are " +
             place,
         "reach the same call");
  }

  [[noreturn]] void report_difference(unsigned odd, size_t index) const {
    const string name(argument_name(call_.argument_names, index));
    const rsm_cpu_argument value = lanes_[odd].call->arguments[index];
    const auto agrees = [&](unsigned lane) {
      return lanes_[lane].call->arguments[index].bits == value.bits;
    };
    fail(" gives " + name + " as " + text_of(call_.arguments[index]) + ", but " +
             those(odd, agrees) + " give " + text_of(value),
         "pass the same arguments");
  }

  const Lane *lanes_;
  const Wave *waves_;
  unsigned first_, end_;
  const Lane &caller_;
  const rsm_cpu_group_call &call_;
};

} // namespace

void check_group_call(Lane *lanes, const Wave *waves, unsigned first, unsigned end,
                      bool whole_block) {
  const Lane *caller = std::find_if(lanes + first, lanes + end, [&](const Lane &lane) {
    return lane.call != nullptr && lane.call->whole_block == whole_block;
  });
  if (caller == lanes + end)
    return;
  Group(lanes, waves, first, end, *caller).check();
  for (unsigned lane = first; lane < end; ++lane)
    lanes[lane].call = nullptr;
}

} // namespace rocshmem_detail::cpu

void rocshmem_cpu_meet(const rsm_cpu_group_call *call) {
  rocshmem_detail::cpu::this_lane().call = call;
  if (call->whole_block)
    rocshmem_cpu_barrier(0);
  else
    rocshmem_cpu_vote(0, 0, ~uint64_t{0}, 0);
}
