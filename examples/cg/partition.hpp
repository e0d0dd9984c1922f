// Which rows each workgroup of each PE takes, and what it sends to other PEs' halos.
#pragma once

#include <cstdint>

#include "problem.hpp"

namespace gradients {

// A PE's vector holds its own rows, and then its halo. `from` and `to` are indices into it.
struct Message {
  int pe, from, to, count;
};

// One workgroup's rows, numbered within its PE, and its messages.
struct Share {
  int first_row, end_row, first_message, end_message;
};

class Partition {
public:
  Partition(const Problem &problem, int pes, int workgroups, bool prefers_blocks)
      : workgroups_(workgroups) {
    // Equal numbers of entries. A share may be empty.
    const std::vector<int> &starts = problem.row_starts;
    for (int share = 0; share <= pes * workgroups; ++share) {
      const int64_t entry = int64_t{starts.back()} * share / (pes * workgroups);
      first_rows_.push_back(std::lower_bound(starts.begin(), starts.end(), entry) - starts.begin());
    }
    for (int pe = 0; pe < pes; ++pe)
      halos_.push_back(find_runs(problem, pe));
    block_ = prefers_blocks && workgroups == 1 ? choose_block() : 0;
    for (int pe = 0; pe < pes; ++pe)
      block_start_ = std::max(block_start_, rows(pe));
    for (int pe = 0; pe < pes; ++pe)
      place_runs(pe);
  }

  [[nodiscard]] int first_row(int pe) const { return first_rows_[pe * workgroups_]; }
  [[nodiscard]] int rows(int pe) const { return first_row(pe + 1) - first_row(pe); }
  [[nodiscard]] int messages_to(int pe) const { return static_cast<int>(halos_[pe].size()); }
  [[nodiscard]] int longest_vector() const { return longest_vector_; }

  // Unless it is 0, every halo is a block of this length from each PE, from block_start() on.
  // The first element of a block holds no row.
  [[nodiscard]] int block() const { return block_; }
  [[nodiscard]] int block_start() const { return block_start_; }

  // Where `pe` keeps a row that it holds or reads.
  [[nodiscard]] int place(int pe, int row) const {
    if (holds(pe, row))
      return row - first_row(pe);
    const Run &run = *std::partition_point(halos_[pe].begin(), halos_[pe].end(),
                                           [=](const Run &each) { return each.end_row <= row; });
    return run.place + row - run.first_row;
  }

  void list_work(int pe, std::vector<Share> &shares, std::vector<Message> &messages) const {
    for (int share = pe * workgroups_; share < (pe + 1) * workgroups_; ++share) {
      const int first_message = static_cast<int>(messages.size());
      for (int reader = 0; reader < static_cast<int>(halos_.size()); ++reader)
        for (const Run &run : halos_[reader])
          if (run.sender == share)
            messages.push_back(
                {reader, place(pe, run.first_row), run.place, run.end_row - run.first_row});
      shares.push_back({first_rows_[share] - first_row(pe), first_rows_[share + 1] - first_row(pe),
                        first_message, static_cast<int>(messages.size())});
    }
  }

private:
  // A stretch of one share's rows, of which a PE reads at least the first and the last. Sending
  // those between as well spares the sender from packing.
  struct Run {
    int sender, first_row, end_row, place;
  };
  static constexpr int kLongestRun = 512, kMostInBlocks = 2048;

  [[nodiscard]] bool holds(int pe, int row) const {
    return row >= first_row(pe) && row < first_row(pe + 1);
  }

  [[nodiscard]] std::vector<Run> find_runs(const Problem &problem, int pe) const {
    std::vector<int> wanted;
    std::copy_if(problem.columns.begin() + problem.row_starts[first_row(pe)],
                 problem.columns.begin() + problem.row_starts[first_row(pe + 1)],
                 std::back_inserter(wanted), [&](int row) { return !holds(pe, row); });
    std::sort(wanted.begin(), wanted.end());

    std::vector<Run> runs;
    for (auto next = wanted.begin(); next != wanted.end();) {
      const int first = *next;
      const auto next_share = std::upper_bound(first_rows_.begin(), first_rows_.end(), first);
      next = std::lower_bound(next, wanted.end(), std::min(*next_share, first + kLongestRun));
      runs.push_back(
          {static_cast<int>(next_share - first_rows_.begin()) - 1, first, next[-1] + 1, 0});
    }
    return runs;
  }

  // 0 unless each PE sends each other one short run at most.
  [[nodiscard]] int choose_block() const {
    int longest = 0;
    for (const std::vector<Run> &runs : halos_) {
      for (size_t i = 0; i < runs.size(); ++i) {
        if (i > 0 && runs[i].sender == runs[i - 1].sender)
          return 0;
        longest = std::max(longest, runs[i].end_row - runs[i].first_row);
      }
    }
    return longest * halos_.size() <= kMostInBlocks ? 1 + longest : 0;
  }

  void place_runs(int pe) {
    int end = rows(pe);
    for (Run &run : halos_[pe]) {
      run.place = block_ != 0 ? block_start_ + run.sender * block_ + 1 : end;
      end = run.place + run.end_row - run.first_row;
    }
    longest_vector_ =
        std::max({longest_vector_, end, block_start_ + block_ * static_cast<int>(halos_.size())});
  }

  int workgroups_;
  int longest_vector_ = 0, block_ = 0, block_start_ = 0;
  std::vector<int> first_rows_; // of each share, PE after PE
  std::vector<std::vector<Run>> halos_;
};

} // namespace gradients
