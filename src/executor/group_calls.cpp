// With ROCSHMEM_CHECK, verifies that all lanes of a wave or workgroup make each _wave or _wg call,
// with equal arguments, and explains how they differ if they do not.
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

// Each lane may pass its own variable for these arguments.
constexpr std::string_view kMayDiffer[] = {"ctx", "dest_nelems", "dest_displs", "source_nelems",
                                           "source_displs"};

// Gives the name of argument `index`, from a list such as "(call, dest, rsm_bytes(nelems, 4), pe)".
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
    const rsm_cpu_group_call *other = lanes_[lane].call;
    return other != nullptr && std::string_view(other->name) == call_.name &&
           other->count == call_.count;
  }

  [[nodiscard]] bool differs(unsigned lane, size_t index) const {
    return lanes_[lane].call->arguments[index].bits != call_.arguments[index].bits;
  }

  [[nodiscard]] string location_of(unsigned lane) const {
    const Wave &wave = waves_[lane / warpSize];
    const uint64_t bit = uint64_t{1} << lane % warpSize;
    return lanes_[lane].call != nullptr   ? string("at ") + lanes_[lane].call->name
           : (wave.live & bit) == 0       ? "already out of the kernel"
           : (wave.at_barrier & bit) != 0 ? "at a __syncthreads"
                                          : "at a shuffle, vote or __syncwarp";
  }

  // Gives a text such as "3 of the workgroup's 64 threads, first thread (5, 0, 0),".
  template <class Matches>
  [[nodiscard]] string describe_lanes(unsigned first, Matches matches) const {
    unsigned count = 0;
    for (unsigned lane = first; lane < end_; ++lane)
      count += matches(lane);
    return to_string(count) + " of the " + noun() + "'s " + to_string(end_ - first_) +
           " threads, first thread " + text_of(lanes_[first].index) + ",";
  }

  [[nodiscard]] string noun() const { return call_.whole_workgroup ? "workgroup" : "wave"; }

  [[noreturn]] void fail(const string &fault, const string &advice) const {
    const string problem = "in block " + text_of(blockIdx) + ", thread " + text_of(caller_.index) +
                           fault + ". Every thread of the " + noun() + " must " + advice + ".";
    rocshmem_cpu_fail(call_.name, problem.c_str());
  }

  [[noreturn]] void report_absence(unsigned absent) const {
    const string location = location_of(absent);
    fail(" makes this call, but " +
             describe_lanes(absent, [&](unsigned lane) { return location_of(lane) == location; }) +
             " are " + location,
         "reach the same call");
  }

  [[noreturn]] void report_difference(unsigned differing, size_t index) const {
    const string name(argument_name(call_.argument_names, index));
    const rsm_cpu_argument value = lanes_[differing].call->arguments[index];
    const auto agrees = [&](unsigned lane) {
      return lanes_[lane].call->arguments[index].bits == value.bits;
    };
    fail(" gives " + name + " as " + text_of(call_.arguments[index]) + ", but " +
             describe_lanes(differing, agrees) + " give " + text_of(value),
         "pass the same arguments");
  }

  const Lane *lanes_;
  const Wave *waves_;
  unsigned first_, end_;
  const Lane &caller_;
  const rsm_cpu_group_call &call_;
};

} // namespace

void compare_group_calls(Lane *lanes, const Wave *waves, unsigned first, unsigned end,
                         bool whole_workgroup) {
  const Lane *caller = std::find_if(lanes + first, lanes + end, [&](const Lane &lane) {
    return lane.call != nullptr && lane.call->whole_workgroup == whole_workgroup;
  });
  if (caller == lanes + end)
    return;
  Group(lanes, waves, first, end, *caller).check();
  for (unsigned lane = first; lane < end; ++lane)
    lanes[lane].call = nullptr;
}

} // namespace rocshmem_detail::cpu

void rocshmem_cpu_check_call(const rsm_cpu_group_call *call) {
  rocshmem_detail::cpu::this_lane().call = call;
  if (call->whole_workgroup)
    rocshmem_cpu_barrier(0);
  else
    rocshmem_cpu_vote(0, 0, ~uint64_t{0}, 0);
}
