// Stream work that is captured once and replayed.
#pragma once

#include "support.h"

namespace example {

class Graph {
public:
  template <class Enqueue> Graph(hipStream_t stream, Enqueue enqueue) : stream_(stream) {
    hipGraph_t graph = nullptr;
    CHECK_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
    enqueue();
    CHECK_HIP(hipStreamEndCapture(stream, &graph));
    CHECK_HIP(hipGraphInstantiate(&executable_, graph, nullptr, nullptr, 0));
    CHECK_HIP(hipGraphDestroy(graph));
  }
  Graph(const Graph &) = delete;
  Graph &operator=(const Graph &) = delete;
  ~Graph() { CHECK_HIP(hipGraphExecDestroy(executable_)); }

  void replay(int times = 1) const {
    while (times-- > 0)
      CHECK_HIP(hipGraphLaunch(executable_, stream_));
  }

private:
  hipStream_t stream_;
  hipGraphExec_t executable_ = nullptr;
};

} // namespace example
