/* Fuzzes the messages that start and end a job. This process plays both sides of each. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bootstrap/notices.h"
#include "bootstrap/rendezvous.h"
#include "fuzz.h"
#include "world/peers.h"
#include "world/world.h"

enum { PES = 4, NOTICES = 3, PATIENCE_MS = 30000 };

static union rsm_address own_server;

/* The answer to a connection to any address but `own_server`. */
static struct rsm_rendezvous_result answer;
static size_t answer_bytes;

static int peer_ends[16];
static size_t peer_end_count;

/* Gives a socket from which those bytes, and then its end, can be read. */
static int socket_holding(const void *data, size_t bytes) {
  int ends[2];
  EXPECT(peer_end_count < COUNT(peer_ends));
  EXPECT(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
  EXPECT(write(ends[1], data, bytes) == (ssize_t)bytes && shutdown(ends[1], SHUT_WR) == 0);
  peer_ends[peer_end_count++] = ends[1];
  return ends[0];
}

static void close_peer_ends(void) {
  while (peer_end_count > 0)
    close(peer_ends[--peer_end_count]);
}

int __real_connect(int socket, const struct sockaddr *address, socklen_t bytes);

/* The linker puts this in the system call's place, so that no damaged address is ever used. */
int __wrap_connect(int socket, const struct sockaddr *address, socklen_t bytes) {
  if (own_server.any.sa_family == AF_INET && memcmp(address, &own_server.any, sizeof *address) == 0)
    return __real_connect(socket, address, bytes);
  const int stand_in = socket_holding(&answer, answer_bytes);
  EXPECT(dup2(stand_in, socket) == socket);
  return close(stand_in);
}

static const struct rsm_config *on_loopback(void) {
  static struct rsm_config config;
  if (!*config.bootstrap_interface.text) {
    clearenv();
    setenv("ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME", "=lo", 1);
    EXPECT(rsm_config_read(&config, "fuzz") == RSM_OK);
  }
  return &config;
}

static size_t sometimes_fewer(size_t bytes) { return one_in(8) ? below(bytes) : bytes; }

static int lowest_free_file(void) {
  const int file = dup(STDOUT_FILENO);
  close(file);
  return file;
}

/* A PE joins only with a valid id and a complete, successful result. It leaves no socket behind. */
void fuzz_unique_id(void) {
  const struct rsm_contact contact = {.address.any.sa_family = AF_INET};
  struct rsm_unique_id id = {RSM_PROTOCOL, contact, 0};
  answer = (struct rsm_rendezvous_result){.outcome = (int32_t)below(RSM_TOO_FEW_FILES + 1),
                                          .size = PES,
                                          .missing = (int32_t)below(12),
                                          .root = contact};
  for (int i = 0; i < RSM_LISTED_MISSING_PES; ++i)
    answer.missing_pes[i] = one_in(2) ? i : INT32_MIN;
  answer_bytes = sometimes_fewer(sizeof answer);
  const bool damaged = !one_in(3);
  if (damaged && one_in(3))
    damage(&id, sizeof id);
  else if (damaged)
    damage(&answer, sizeof answer);

  const int free_before = lowest_free_file();
  const struct rsm_rendezvous rendezvous = rsm_rendezvous_by_id(&id, 1, PES);
  struct rsm_links links;
  const rsm_status status = rsm_links_open(&links, &rendezvous, on_loopback(), "fuzz");
  expect_explained(status);
  const bool is_joined = id.protocol == RSM_PROTOCOL && answer_bytes == sizeof answer &&
                         answer.outcome == RSM_ALL_JOINED;
  EXPECT(status == RSM_OK ? is_joined : !is_joined || damaged);
  if (status == RSM_OK)
    rsm_links_close(&links);
  close_peer_ends();
  EXPECT(lowest_free_file() == free_before);
}

struct client {
  struct rsm_hello hello;
  bool is_valid;
  int socket;
};

static struct client connect_client(const struct rsm_unique_id *id, int size) {
  struct client client = {.hello = {.protocol = RSM_PROTOCOL,
                                    .secret = id->contact.secret,
                                    .rank = (int32_t)below(size),
                                    .size = size,
                                    .timeout_ms = PATIENCE_MS},
                          .socket = rsm_connect(&id->contact.address, rsm_now_ms() + PATIENCE_MS)};
  if (one_in(2))
    damage(&client.hello, offsetof(struct rsm_hello, root));
  const size_t bytes = sometimes_fewer(sizeof client.hello);
  EXPECT(rsm_send(client.socket, &client.hello, bytes, rsm_now_ms() + PATIENCE_MS));
  client.is_valid = bytes == sizeof client.hello && client.hello.protocol == RSM_PROTOCOL &&
                    rsm_same_secret(&client.hello.secret, &id->contact.secret) &&
                    client.hello.rank >= 0 && client.hello.rank < client.hello.size;
  return client;
}

/* The id's maker tells a client without the secret nothing, starts a job only with all its PEs, and
 * goes on serving other ids. */
void fuzz_rendezvous(void) {
  struct rsm_unique_id id;
  struct rsm_unique_id other_id;
  EXPECT(rsm_unique_id_create(on_loopback(), &id, "fuzz") == RSM_OK);
  EXPECT(rsm_unique_id_create(on_loopback(), &other_id, "fuzz") == RSM_OK);
  own_server = id.contact.address;
  const int size = 1 + (int)below(3);
  struct client clients[PES];
  for (int i = 0; i < PES; ++i)
    clients[i] = connect_client(&id, size);

  /* Clients are served in order, so after this the earlier ones have had their results. */
  struct rsm_contact root = {0};
  EXPECT(rsm_unique_id_join(on_loopback(), &other_id, 0, 1, &root, "fuzz") == RSM_OK);

  int valid = 0;
  for (int i = 0; i < PES; ++i)
    valid += clients[i].is_valid;
  for (int i = 0; i < PES; ++i) {
    struct rsm_rendezvous_result result;
    if (rsm_receive(clients[i].socket, &result, sizeof result, 0)) {
      EXPECT(clients[i].is_valid || result.outcome == RSM_UNKNOWN_ID);
      EXPECT(result.outcome != RSM_ALL_JOINED || valid >= clients[i].hello.size);
    }
    /* A plain close would hold the port for a minute. */
    const struct linger at_once = {.l_onoff = 1};
    setsockopt(clients[i].socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    close(clients[i].socket);
  }
}

/* The links of the root or of PE 1. Each holds what `write_stream` gives for its peer. */
static struct rsm_links links_holding(size_t (*write_stream)(char *stream, int from),
                                      bool damaged) {
  struct rsm_links links = {.pe = (int)below(2),
                            .n_pes = PES,
                            .sockets = rsm_allocate(PES, sizeof *links.sockets),
                            .lost = -1,
                            .sending = PTHREAD_MUTEX_INITIALIZER};
  for (int pe = 0; pe < PES; ++pe) {
    links.sockets[pe] = (struct pollfd){.fd = -1, .events = POLLIN};
    if ((links.pe == 0) == (pe == 0))
      continue;
    static char stream[NOTICES * sizeof(struct rsm_notice) + PES * sizeof(struct rsm_peer)];
    const size_t bytes = write_stream(stream, pe);
    if (damaged)
      damage(stream, one_in(2) && bytes > 16 ? 16 : bytes);
    links.sockets[pe].fd = socket_holding(stream, damaged ? sometimes_fewer(bytes) : bytes);
  }
  return links;
}

/* A PE sends its record's width and the record. The root sends "none lost", a width, and all. */
static size_t write_records(char *stream, int from) {
  const int32_t from_root[] = {-1, sizeof(int32_t), 0, 1, 2, 3};
  const int32_t to_root[] = {sizeof(int32_t), from};
  const size_t bytes = from == 0 ? sizeof from_root : sizeof to_root;
  memcpy(stream, from == 0 ? from_root : to_root, bytes);
  return bytes;
}

/* An exchange at start-up gives every PE's record, or names a PE that exists. */
void fuzz_gather(void) {
  const bool damaged = !one_in(8);
  struct rsm_links links = links_holding(write_records, damaged);
  int64_t records[PES] = {0};
  records[links.pe] = links.pe;
  const rsm_status status =
      rsm_links_gather(&links, records, sizeof *records, on_loopback(), "fuzz");
  expect_explained(status);
  EXPECT(status == RSM_OK || (damaged && links.lost >= 0 && links.lost < PES));
  for (int pe = 0; pe < PES; ++pe)
    EXPECT(damaged || records[pe] == pe);
  rsm_links_close(&links);
  close_peer_ends();
}

static struct rsm_world world;
static struct rsm_peer peers[PES];

static rsm_status introduce(struct rsm_links links) {
  static int leaders[PES];
  memset(leaders, 0, sizeof leaders);
  memset(peers, 0, sizeof peers);
  world = (struct rsm_world){.pe = links.pe,
                             .n_pes = links.n_pes,
                             .config = *on_loopback(),
                             .links = links,
                             .peers = peers,
                             .leaders = leaders};
  return rsm_exchange_peer_records(&world, RSM_OK, "fuzz");
}

/* Gives every PE the same record. */
static size_t write_peers(char *stream, int from) {
  const int32_t head[] = {-1, sizeof *peers};
  size_t bytes = from == 0 ? sizeof head : sizeof head[1];
  memcpy(stream, from == 0 ? head : &head[1], bytes);
  for (int count = from == 0 ? PES : 1; count > 0; --count, bytes += sizeof *peers)
    memcpy(stream + bytes, peers, sizeof *peers);
  return bytes;
}

/* Peers are accepted only with this PE's settings, and no PE's leader is a higher PE. */
void fuzz_peer_records(void) {
  EXPECT(introduce((struct rsm_links){.n_pes = 1, .lost = -1}) == RSM_OK);
  const bool damaged = !one_in(8);
  const rsm_status status = introduce(links_holding(write_peers, damaged));
  expect_explained(status);
  EXPECT(status == RSM_OK || damaged);
  for (int pe = 0; status == RSM_OK && pe < PES; ++pe) {
    EXPECT(peers[pe].status == RSM_OK && peers[pe].settings[0] == world.config.heap_size.value);
    EXPECT(world.leaders[pe] <= pe && world.leaders[world.leaders[pe]] == world.leaders[pe]);
  }
  rsm_links_close(&world.links);
  close_peer_ends();
}

static size_t write_notices(char *stream, int from) {
  size_t bytes = 0;
  for (int i = 0; i < NOTICES; ++i) {
    const struct rsm_notice notice = {.kind = (int32_t)below(RSM_NOTICE_KINDS),
                                      .pe = one_in(2) ? from : (int32_t)below(PES),
                                      .address.any.sa_family = AF_INET};
    memcpy(stream + bytes, &notice, sizeof notice);
    bytes += offsetof(struct rsm_notice, pes) +
             (notice.kind == RSM_NOTICE_ARRIVAL_SET ? sizeof notice.pes
              : notice.kind == RSM_NOTICE_MOVE      ? sizeof notice.address
                                                    : 0);
  }
  return bytes;
}

/* Any bytes on a link give only notices about PEs that exist, and the link's end is noticed. */
void fuzz_notices(void) {
  const int free_before = lowest_free_file();
  struct rsm_links links = links_holding(write_notices, one_in(2));
  for (struct rsm_notice notice; rsm_links_listen(&links, 0, &notice);)
    EXPECT(notice.kind >= 0 && notice.kind < RSM_NOTICE_KINDS && notice.pe >= 0 && notice.pe < PES);
  EXPECT(rsm_links_count(&links) == 0);
  rsm_links_close(&links);
  close_peer_ends();
  EXPECT(lowest_free_file() == free_before);
}
