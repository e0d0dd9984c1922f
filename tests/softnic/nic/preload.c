/* The libc calls through which libibverbs reaches the kernel. All others pass through. */
#undef _FORTIFY_SOURCE /* which would define some of them inline */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/netlink.h>
#include <pthread.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "softnic.h"

/* Declares `next`: the function that this one hides. */
#define FIND_NEXT(name)                  \
  static __typeof__(name) *_Atomic next; \
  if (!next)                             \
  next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

enum { MAX_OPEN = 32 };
static struct open_device {
  struct context *_Atomic context;
  _Atomic int file;
} open_devices[MAX_OPEN];

static struct open_device *device_of(int file) {
  for (struct open_device *device = open_devices; device < open_devices + MAX_OPEN; device++)
    if (device->context && device->file == file)
      return device;
  return NULL;
}

/* The engine's thread does not survive a fork. */
static void forget_devices(void) { memset(open_devices, 0, sizeof open_devices); }

__attribute__((constructor)) static void watch_forks(void) {
  pthread_atfork(NULL, NULL, forget_devices);
}

static int fail_with(int error) {
  errno = error;
  return -1;
}

/* The number in /dev/infiniband/uverbsN, or -1. */
static int device_index(const char *volatile path) { /* volatile: libc declares it non-null */
  static const char prefix[] = "/dev/infiniband/uverbs";
  if (!path || strncmp(path, prefix, sizeof prefix - 1) != 0)
    return -1;
  return atoi(path + sizeof prefix - 1);
}

static int open_device(unsigned index) {
  if (!start_engine())
    return fail_with(ENODEV);
  int file = open("/dev/null", O_RDWR | O_CLOEXEC);
  if (file < 0)
    return -1;
  pause_engine();
  struct open_device *device = open_devices;
  while (device < open_devices + MAX_OPEN && device->context)
    device++;
  struct context *context = device < open_devices + MAX_OPEN ? open_context(index) : NULL;
  if (context) {
    device->file = file;
    device->context = context;
  }
  resume_engine();
  if (context)
    return file;
  close(file);
  return fail_with(ENODEV);
}

/* With no netlink, libibverbs looks for devices under $SYSFS_PATH. */
EXPORTED int socket(int domain, int type, int protocol) {
  FIND_NEXT(socket);
  if (domain == AF_NETLINK && protocol == NETLINK_RDMA)
    return fail_with(EPROTONOSUPPORT);
  return next(domain, type, protocol);
}

EXPORTED int stat(const char *path, struct stat *status) {
  FIND_NEXT(stat);
  return next(device_index(path) < 0 ? path : "/dev/null", status);
}

/* What stat() became in a libibverbs that was built for glibc before 2.33. */
EXPORTED int __xstat(int version, const char *path, struct stat *status) {
  (void)version;
  return stat(path, status);
}

EXPORTED int open(const char *path, int flags, ...) {
  FIND_NEXT(open);
  va_list arguments;
  va_start(arguments, flags);
  mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  int index = device_index(path);
  return index < 0 ? next(path, flags, mode) : open_device(index);
}

EXPORTED int close(int file) {
  FIND_NEXT(close);
  struct open_device *device = device_of(file);
  if (device) {
    pause_engine();
    close_context(atomic_exchange(&device->context, NULL));
    resume_engine();
  }
  return next(file);
}

EXPORTED ssize_t write(int file, const void *message, size_t bytes) {
  FIND_NEXT(write);
  struct open_device *device = device_of(file);
  if (!device)
    return next(file, message, bytes);
  pause_engine();
  int error = run_command(device->context, message, bytes);
  resume_engine();
  return error ? fail_with(error) : (ssize_t)bytes;
}

EXPORTED int ioctl(int file, unsigned long request, ...) {
  FIND_NEXT(ioctl);
  va_list arguments;
  va_start(arguments, request);
  void *message = va_arg(arguments, void *);
  va_end(arguments);
  struct open_device *device = device_of(file);
  if (!device || request != RDMA_VERBS_IOCTL)
    return next(file, request, message);
  pause_engine();
  int error = run_ioctl(device->context, message);
  resume_engine();
  return error ? fail_with(error) : 0;
}

EXPORTED void *mmap(void *address, size_t bytes, int protection, int flags, int file,
                    off_t offset) {
  FIND_NEXT(mmap);
  struct open_device *device = flags & MAP_ANONYMOUS ? NULL : device_of(file);
  if (!device)
    return next(address, bytes, protection, flags, file, offset);
  off_t page = doorbell_page(offset);
  if (page < 0) {
    errno = EINVAL;
    return MAP_FAILED;
  }
  /* Readable too, or a GPU driver could not pin it. */
  return next(address, bytes, protection | PROT_READ, flags, device->context->doorbell_file, page);
}
