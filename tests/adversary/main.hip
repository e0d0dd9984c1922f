// usage: mistakes [KERNEL]
//
// Launches a kernel of groups.hip. With no argument, two PEs make the exchanges of ordering.hip.
#include "../support/devices.h"
#include "mistakes.hpp"

int main(int argc, char **argv) {
  test_choose_device(local_rank());
  rocshmem::rocshmem_init();
  if (argc == 1)
    run_exchanges();
  else if (!launch_mistake(argv[1]))
    return 2;
  rocshmem::rocshmem_finalize();
}
