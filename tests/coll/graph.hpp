#pragma once

#include "support/job.hpp"

namespace coll {

// A graph of the work that `enqueue()` gives to a stream.
class Graph {
public:
  template <class Enqueue> Graph(hipStream_t stream, Enqueue enqueue) {
    EXPECT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    enqueue();
    EXPECT_HIP(hipStreamEndCapture(stream, &graph_));
    EXPECT_HIP(hipGraphInstantiate(&executable_, graph_, nullptr, nullptr, 0));
  }

  Graph(const Graph &) = delete;
  Graph &operator=(const Graph &) = delete;

  ~Graph() {
    EXPECT_HIP(hipGraphExecDestroy(executable_));
    EXPECT_HIP(hipGraphDestroy(graph_));
  }

  void launch(hipStream_t stream) const { EXPECT_HIP(hipGraphLaunch(executable_, stream)); }

private:
  hipGraph_t graph_ = nullptr;
  hipGraphExec_t executable_ = nullptr;
};

} // namespace coll
