/* Passes open files between the PEs of a node, as SCM_RIGHTS datagrams on Unix sockets. A
 * collective call must separate two passes, because a datagram does not say which pass it belongs
 * to. */
#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "ipc/ipc.h"
#include "world/failure.h"
#include "world/wait.h"

struct header {
  struct rsm_secret secret;
  int32_t pe, has_file;
};

struct datagram {
  struct header header;
  struct iovec part;
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
  struct msghdr message;
};

static void prepare(struct datagram *datagram) {
  datagram->part = (struct iovec){&datagram->header, sizeof datagram->header};
  datagram->message = (struct msghdr){.msg_iov = &datagram->part,
                                      .msg_iovlen = 1,
                                      .msg_control = datagram->control,
                                      .msg_controllen = sizeof datagram->control};
}

int rsm_ipc_open_socket(struct rsm_socket_name *name) {
  int own = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (own < 0)
    return -1;
  /* Binding to no name has the kernel choose an abstract one, of six bytes. */
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  socklen_t bytes = sizeof address;
  if (bind(own, (struct sockaddr *)&address, sizeof address.sun_family) != 0 ||
      getsockname(own, (struct sockaddr *)&address, &bytes) != 0) {
    close(own);
    return -1;
  }
  name->bytes = bytes - (socklen_t)offsetof(struct sockaddr_un, sun_path);
  memcpy(name->text, address.sun_path, sizeof name->text);
  return own;
}

rsm_status rsm_ipc_open(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  world->file_socket = rsm_ipc_open_socket(&world->peers[world->pe].socket_name);
  return world->file_socket >= 0
             ? RSM_OK
             : RSM_REFUSE(call->name, "cannot open a socket: %m. Raise `ulimit -n`.");
}

void rsm_ipc_close(struct rsm_world *world) {
  if (world->file_socket >= 0)
    close(world->file_socket);
}

/* False if it must be tried again later. */
static bool send_file(const struct rsm_call *call, struct rsm_file_group group, int pe, int file) {
  const struct rsm_world *world = call->world;
  const struct rsm_socket_name *name = &group.names[pe];
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  memcpy(address.sun_path, name->text, sizeof name->text);
  struct datagram datagram = {.header = {world->links.secret, world->pe, file >= 0}};
  prepare(&datagram);
  datagram.message.msg_name = &address;
  datagram.message.msg_namelen = (socklen_t)offsetof(struct sockaddr_un, sun_path) + name->bytes;
  struct cmsghdr *control_header = (struct cmsghdr *)datagram.control;
  *control_header = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(control_header), &file, sizeof file);
  if (file < 0)
    datagram.message.msg_controllen = 0;
  if (sendmsg(group.socket, &datagram.message, MSG_NOSIGNAL) >= 0)
    return true;
  if (errno == EAGAIN || errno == ETOOMANYREFS)
    return false;
  rsm_await_death_notice(world);
  rsm_raise_failure(call->world, ROCSHMEM_FAILURE_SYSTEM, call->name,
                    "cannot pass shared memory to PE %d: %m. Look at its output for the cause.",
                    pe);
  return false;
}

/* False if nothing has come. A datagram without the job's secret is dropped. */
static bool receive_file(const struct rsm_call *call, int socket, int *files) {
  const struct rsm_world *world = call->world;
  struct datagram datagram = {0};
  prepare(&datagram);
  ssize_t bytes = recvmsg(socket, &datagram.message, MSG_CMSG_CLOEXEC);
  if (bytes < 0)
    return false;
  int file = -1;
  const struct cmsghdr *control_header = CMSG_FIRSTHDR(&datagram.message);
  if (control_header && control_header->cmsg_type == SCM_RIGHTS)
    memcpy(&file, CMSG_DATA(control_header), sizeof file);
  int pe = datagram.header.pe;
  if (bytes != sizeof datagram.header ||
      !rsm_same_secret(&datagram.header.secret, &world->links.secret) || pe < 0 ||
      pe >= world->n_pes) {
    if (file >= 0)
      close(file);
    return false;
  }
  if (file < 0 && datagram.header.has_file)
    rsm_raise_failure(
        call->world, ROCSHMEM_FAILURE_SYSTEM, call->name,
        "cannot receive PE %d's shared memory: too many files are open. Raise `ulimit -n` "
        "to %d.",
        pe, rsm_files_for(world->n_pes));
  files[pe] = file;
  return true;
}

static int next_in(struct rsm_file_group group, const struct rsm_world *world, int pe) {
  do
    pe = (pe + 1) % world->n_pes;
  while (group.names[pe].bytes == 0);
  return pe;
}

int *rsm_ipc_pass_in_group(const struct rsm_call *call, struct rsm_file_group group, int file) {
  enum { AWAITED = -2 };
  const struct rsm_world *world = call->world;
  int *files = rsm_allocate((size_t)world->n_pes, sizeof *files);
  for (int pe = 0; pe < world->n_pes; ++pe)
    files[pe] = pe != world->pe && group.names[pe].bytes > 0 ? AWAITED : -1;
  /* Sending and receiving take turns, because a socket queues only a few datagrams. */
  struct rsm_waiter waiter = {0};
  for (int next = next_in(group, world, world->pe), missing = next;
       next != world->pe || missing != world->pe;) {
    bool sent = next != world->pe && send_file(call, group, next, file);
    bool received = missing != world->pe && receive_file(call, group.socket, files);
    if (sent)
      next = next_in(group, world, next);
    while (missing != world->pe && files[missing] != AWAITED)
      missing = next_in(group, world, missing);
    if (!sent && !received &&
        rsm_pause(call, &waiter,
                  rsm_describe(RSM_AWAITS_FILE, next != world->pe ? next : missing, 0, 0)) !=
            RSM_OK)
      break;
  }
  for (int pe = 0; pe < world->n_pes; ++pe)
    files[pe] = files[pe] == AWAITED ? -1 : files[pe];
  return files;
}

int *rsm_ipc_pass_file(const struct rsm_call *call, int file) {
  const struct rsm_world *world = call->world;
  struct rsm_socket_name *names = rsm_allocate((size_t)world->n_pes, sizeof *names);
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (rsm_is_mapped(world, pe))
      names[pe] = world->peers[pe].socket_name;
  int *files =
      rsm_ipc_pass_in_group(call, (struct rsm_file_group){world->file_socket, names}, file);
  free(names);
  return files;
}
