/* Prints the build, the devices, the back ends and the variables. */
#include <rocshmem/rocshmem_config.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bootstrap/rendezvous.h"
#include "comm/transports.h"

static const char usage[] =
    "Usage: rocshmem_info [--version | --variables-markdown | --help]\n"
    "With no option, prints the build, the devices, the back ends and every variable.\n";

static void print_build(const struct rsm_config *config) {
  const char *why_no_mpi = rsm_mpi_load(config);
  printf("Build\n  version   " ROCSHMEM_VERSION " (" ROCSHMEM_GIT_HASH
         ")\n  platform  " ROCSHMEM_PLATFORM "\n  targets   %s\n  type      %s\n",
         *ROCSHMEM_OFFLOAD_TARGETS ? ROCSHMEM_OFFLOAD_TARGETS : "this CPU", ROCSHMEM_BUILD_TYPE);
  printf("  MPI       %s%s\n", why_no_mpi ? "unusable: " : "usable", why_no_mpi ? why_no_mpi : "");
}

static int print_devices(void) {
  int count = 0;
  hipError_t error = hipGetDeviceCount(&count);
  printf("\nDevices\n");
  if (error != hipSuccess || count == 0) {
    printf("  none: %s\n", hipGetErrorString(error != hipSuccess ? error : hipErrorNoDevice));
    return 0;
  }
  for (int device = 0; device < count; ++device) {
    hipDeviceProp_t properties;
    if (hipGetDeviceProperties(&properties, device) == hipSuccess)
      printf("  %d  %s: %d compute units, waves of %d, %.1f GiB\n", device, properties.name,
             properties.multiProcessorCount, properties.warpSize,
             (double)properties.totalGlobalMem / (1 << 30));
  }
  return count;
}

static void print_backends(const struct rsm_config *config, int devices) {
  printf("\nBack ends\n");
  for (enum rsm_backend backend = RSM_BACKEND_IPC; backend <= RSM_BACKEND_RO; ++backend) {
    struct rsm_reason why_not = rsm_probe_backend(config, backend);
    if (!*why_not.text && devices == 0)
      why_not = rsm_because("there is no device");
    printf("  %-4s %s%s\n", rsm_backend_name(backend), *why_not.text ? "unusable: " : "usable",
           why_not.text);
  }
}

static void print_variables(bool markdown) {
  printf(markdown ? "| Variable | Default | Values | Meaning |\n|---|---|---|---|\n"
                  : "\nVariables\n");
  for (const struct rsm_variable *variable = rsm_variables; variable->name; ++variable) {
    char values[160];
    rsm_variable_values(variable, values, sizeof values);
    const char *fallback = *variable->default_text ? variable->default_text : "unset";
    const char *set = getenv(variable->name);
    if (markdown)
      printf("| `%s` | %s | %s | %s |\n", variable->name, fallback, values, variable->help);
    else
      printf("  %s = %s (default %s; %s)\n      %s\n", variable->name, set ? set : fallback,
             fallback, values, variable->help);
  }
}

int main(int argc, char **argv) {
  const char *option = argc == 2 ? argv[1] : "";
  if (argc == 1) {
    struct rsm_config config;
    int status = rsm_config_read(&config, "rocshmem_info");
    print_build(&config);
    print_backends(&config, print_devices());
    print_variables(false);
    return status;
  }
  if (strcmp(option, "--version") == 0) {
    puts(ROCSHMEM_VERSION);
  } else if (strcmp(option, "--variables-markdown") == 0) {
    print_variables(true);
  } else if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0) {
    fputs(usage, stdout);
  } else {
    fputs(usage, stderr);
    return 2;
  }
  return 0;
}
