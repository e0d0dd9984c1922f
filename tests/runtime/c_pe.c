/* A PE in plain C11, which links no MPI. */
#include <stddef.h>

#include "commands.h"

int main(int argc, char **argv) { return run_commands(argc, argv, NULL); }
