/* Rank 1 opens rank 0's allocation, and writes to it with a module that it loads from memory. */
#include <hip/hip_runtime_api.h>
#include <mpi.h>
#include <stdio.h>

#define CHECK(call) ((call) == hipSuccess ? 0 : MPI_Abort(MPI_COMM_WORLD, __LINE__))

static void write_through(hipIpcMemHandle_t handle, const char *path) {
  static char image[1 << 20];
  FILE *file = fopen(path, "rb");
  if (!file || fread(image, 1, sizeof image, file) == 0 || fclose(file) != 0)
    MPI_Abort(MPI_COMM_WORLD, __LINE__);
  hipModule_t module = NULL;
  hipFunction_t kernel = NULL;
  void *theirs = NULL;
  CHECK(hipModuleLoadData(&module, image));
  CHECK(hipModuleGetFunction(&kernel, module, "set"));
  CHECK(hipIpcOpenMemHandle(&theirs, handle, hipIpcMemLazyEnablePeerAccess));
  CHECK(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&theirs}, NULL));
  CHECK(hipModuleUnload(module));
  CHECK(hipIpcCloseMemHandle(theirs));
}

int main(int argc, char **argv) {
  int rank = 0;
  int words[2] = {7, 0};
  void *own = NULL;
  hipIpcMemHandle_t handle;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  CHECK(hipMalloc(&own, sizeof words));
  CHECK(hipMemcpyHtoD(own, words, sizeof words));
  CHECK(hipIpcGetMemHandle(&handle, own));
  MPI_Bcast(&handle, sizeof handle, MPI_BYTE, 0, MPI_COMM_WORLD);
  if (rank == 1)
    write_through(handle, argv[1]);
  MPI_Barrier(MPI_COMM_WORLD);
  CHECK(hipMemcpyDtoH(words, own, sizeof words));
  printf("rank %d finds %d and %d\n", rank, words[0], words[1]);
  CHECK(hipFree(own));
  return MPI_Finalize();
}
