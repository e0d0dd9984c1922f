/* What each port of the software NIC's network has carried. A program finds softnic_count_ports
 * with dlsym. */
#pragma once

#include <stdint.h>

enum { SOFTNIC_MOST_PORTS = 256 };

struct softnic_counts {
  uint64_t bytes;    /* of data that the port has sent */
  uint64_t requests; /* the WQEs that it has started */
  /* The rounds in which it has started one. A round ends when any of its packets arrives anywhere,
   * so this counts hops only if the latency is much longer than a program takes to react. */
  uint64_t rounds;
  uint64_t relaxed_bytes; /* that it has written to memory with relaxed ordering */
};

/* Fills `counts` for the ports of all processes, in the order of their first use, and gives their
 * number. */
typedef unsigned softnic_count_ports_function(struct softnic_counts counts[SOFTNIC_MOST_PORTS]);
