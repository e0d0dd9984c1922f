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

static void print_usability(const char *name, int width, rsm_status status) {
  printf("  %-*s %s%s\n", width, name,
         status == RSM_OK ? "usable" : "unusable: ", status == RSM_OK ? "" : rsm_reason());
}

static void print_build(const struct rsm_config *config) {
  const rsm_status mpi = rsm_mpi_load(config);
  printf("Build\n  version   " ROCSHMEM_VERSION " (" ROCSHMEM_GIT_HASH
         ")\n  platform  " ROCSHMEM_PLATFORM "\n  targets   %s\n  type      %s\n",
         *ROCSHMEM_OFFLOAD_TARGETS ? ROCSHMEM_OFFLOAD_TARGETS : "this CPU", ROCSHMEM_BUILD_TYPE);
  print_usability("MPI", 9, mpi);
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
    rsm_status status = rsm_probe_backend(config, backend);
    if (status == RSM_OK && devices == 0)
      status = RSM_UNABLE("there is no device");
    print_usability(rsm_backend_name(backend), 4, status);
  }
}

static void print_variables(bool markdown) {
  printf(markdown ? "| Variable | Default | Values | Meaning |\n|---|---|---|---|\n"
                  : "\nVariables\n");
  for (const struct rsm_variable *variable = rsm_variables; variable->name; ++variable) {
    const struct rsm_text values = rsm_variable_values(variable);
    const char *default_text = *variable->default_text ? variable->default_text : "unset";
    const char *current = getenv(variable->name);
    if (markdown)
      printf("| `%s` | %s | %s | %s |\n", variable->name, default_text, values.text,
             variable->help);
    else
      printf("  %s = %s (default %s; %s)\n      %s\n", variable->name,
             current ? current : default_text, default_text, values.text, variable->help);
  }
}

int main(int argc, char **argv) {
  const char *option = argc == 2 ? argv[1] : "";
  if (argc == 1) {
    struct rsm_config config;
    const rsm_status status = rsm_config_read(&config, "rocshmem_info");
    print_build(&config);
    print_backends(&config, print_devices());
    print_variables(false);
    return status == RSM_OK ? EXIT_SUCCESS : EXIT_FAILURE;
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
