/* Passes open files between the PEs of a host. A collective call must come between one pass and the
 * next. */
#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "core/watchdog.h"
#include "ipc/ipc.h"

struct envelope {
  struct rsm_secret secret;
  int32_t pe;
};

struct parcel {
  struct envelope envelope;
  struct iovec part;
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
  struct msghdr message;
};

static void wrap(struct parcel *parcel) {
  parcel->part = (struct iovec){&parcel->envelope, sizeof parcel->envelope};
  parcel->message = (struct msghdr){.msg_iov = &parcel->part,
                                    .msg_iovlen = 1,
                                    .msg_control = parcel->control,
                                    .msg_controllen = sizeof parcel->control};
}

int rsm_ipc_open(const struct rsm_caller *caller) {
  struct rsm_job *job = caller->job;
  struct rsm_peer *self = &job->peers[job->pe];
  job->file_socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  /* Binding to no name has the kernel choose an abstract one, of six bytes. */
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  socklen_t bytes = sizeof address;
  if (job->file_socket < 0 ||
      bind(job->file_socket, (struct sockaddr *)&address, sizeof address.sun_family) != 0 ||
      getsockname(job->file_socket, (struct sockaddr *)&address, &bytes) != 0)
    return RSM_REFUSE(caller->name, "cannot open a socket: %m. Raise `ulimit -n`.");
  self->socket_name_bytes = bytes - (socklen_t)offsetof(struct sockaddr_un, sun_path);
  memcpy(self->socket_name, address.sun_path, sizeof self->socket_name);
  return 0;
}

void rsm_ipc_close(struct rsm_job *job) {
  if (job->file_socket >= 0)
    close(job->file_socket);
}

static bool send_file(const struct rsm_caller *caller, int pe, int file) {
  const struct rsm_job *job = caller->job;
  const struct rsm_peer *peer = &job->peers[pe];
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  memcpy(address.sun_path, peer->socket_name, sizeof peer->socket_name);
  struct parcel parcel = {.envelope = {job->links.secret, job->pe}};
  wrap(&parcel);
  parcel.message.msg_name = &address;
  parcel.message.msg_namelen =
      (socklen_t)offsetof(struct sockaddr_un, sun_path) + peer->socket_name_bytes;
  struct cmsghdr *header = (struct cmsghdr *)parcel.control;
  *header = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(header), &file, sizeof file);
  if (sendmsg(job->file_socket, &parcel.message, MSG_NOSIGNAL) >= 0)
    return true;
  if (errno != EAGAIN && errno != ETOOMANYREFS)
    rsm_fail(caller->job, caller->name,
             "cannot pass shared memory to PE %d: %m. Look at its output for the cause.", pe);
  return false;
}

static bool receive_file(const struct rsm_caller *caller, int *files) {
  const struct rsm_job *job = caller->job;
  struct parcel parcel = {0};
  wrap(&parcel);
  ssize_t bytes = recvmsg(job->file_socket, &parcel.message, MSG_CMSG_CLOEXEC);
  if (bytes < 0)
    return false;
  int file = -1;
  const struct cmsghdr *header = CMSG_FIRSTHDR(&parcel.message);
  if (header && header->cmsg_type == SCM_RIGHTS)
    memcpy(&file, CMSG_DATA(header), sizeof file);
  int pe = parcel.envelope.pe;
  if (bytes != sizeof parcel.envelope ||
      !rsm_same_secret(&parcel.envelope.secret, &job->links.secret) || pe < 0 || pe >= job->n_pes) {
    if (file >= 0)
      close(file);
    return false;
  }
  if (file < 0)
    rsm_fail(caller->job, caller->name,
             "cannot receive PE %d's shared memory: too many files are open. Raise `ulimit -n` "
             "above %d.",
             pe, 3 * job->n_pes + 100);
  files[pe] = file;
  return true;
}

static int next_mapped(const struct rsm_job *job, int pe) {
  do
    pe = (pe + 1) % job->n_pes;
  while (!rsm_is_mapped(job, pe));
  return pe;
}

int *rsm_ipc_pass_file(const struct rsm_caller *caller, int file) {
  const struct rsm_job *job = caller->job;
  int *files = rsm_allocate((size_t)job->n_pes, sizeof *files);
  for (int pe = 0; pe < job->n_pes; ++pe)
    files[pe] = -1;
  /* Sending and receiving take turns, because a socket queues only a few. */
  struct rsm_waiter waiter = {0};
  for (int next = next_mapped(job, job->pe), missing = next;
       next != job->pe || missing != job->pe;) {
    bool gave = next != job->pe && send_file(caller, next, file);
    bool got = missing != job->pe && receive_file(caller, files);
    if (gave)
      next = next_mapped(job, next);
    while (missing != job->pe && files[missing] >= 0)
      missing = next_mapped(job, missing);
    if (!gave && !got)
      rsm_pause(caller, &waiter,
                rsm_describe(RSM_AWAITS_MEMBER, next != job->pe ? next : missing, job->n_pes, 0));
  }
  return files;
}
