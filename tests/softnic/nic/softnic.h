/* The software NIC: what the kernel driver and the hardware of an mlx5 card do for libmlx5. */
#pragma once

#include <infiniband/mlx5dv.h>
#include <rdma/ib_user_verbs.h>
#include <rdma/mlx5-abi.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "fabric.h"

#define PRINTF_LIKE(text) __attribute__((format(printf, text, text + 1)))
#define EXPORTED __attribute__((visibility("default")))

/* For a test to find with dlsym: what this process's NICs have seen. */
extern EXPORTED _Atomic uint64_t softnic_wqes, softnic_doorbells;

/* settings.c */

struct settings {
  bool log, no_reg_mr, no_dmabuf, no_create_qp, no_atomics, no_masked_atomics;
  uint64_t seed, pin_limit, max_message, failing_bytes;
  uint64_t latency, bandwidth; /* in nanoseconds, and bytes a second; 0 for none */
  uint8_t failing_syndrome;
};
extern struct settings settings;

void read_settings(void);
/* Says why something is refused, and returns `result`: an errno value or a syndrome. */
int refuse(int result, const char *format, ...) PRINTF_LIKE(2);
/* For misuse that hardware would answer with a hang or with wrong data. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);
void trace(const char *format, ...) PRINTF_LIKE(1);
/* Seeded. With seed 0 nothing is left to chance. */
bool one_in(unsigned odds);
unsigned random_below(unsigned limit);

/* device.c: an open device file. */

enum { GID_SLOTS = 8, MAX_READS = 16, MAX_RING_WQEBBS = 32768 };

struct context {
  char name[IBV_SYSFS_NAME_MAX];
  unsigned index, ports;
  int doorbell_file;
  char *doorbell_pages; /* our own view of that file */
};

struct port {
  bool active, ethernet;
  uint16_t lid;
  enum ibv_mtu mtu;
};

/* A write() to the device file: the core structure and then mlx5's, in both directions. */
struct command {
  struct context *context;
  const void *request;
  void *reply;
};

struct context *open_context(unsigned index);
void close_context(struct context *context);
bool read_port(const struct context *context, unsigned number, struct port *port);
/* False for an empty slot. */
bool read_gid(const struct context *context, unsigned port, unsigned slot, struct address *gid);
/* Where in `doorbell_file` the page lies that libmlx5 maps at `offset`, or -1. */
off_t doorbell_page(off_t offset);
/* The first half of a QP's register, or null. The second is DOORBELL_HALF bytes on. */
char *doorbell_register(const struct context *context, bool dedicated, unsigned index);
enum { DOORBELL_HALF = 256 };
int get_context(const struct command *command);
int query_device(const struct command *command);
int query_port(const struct command *command);

/* commands.c: both return an errno value. */

int run_command(struct context *context, const void *message, size_t bytes);
int run_ioctl(struct context *context, void *message);

/* objects.c. A handle is unique on the fabric, and is also a QP's number. */

enum object_kind { DOMAIN, COMPLETION_QUEUE, REGION, QUEUE_PAIR };

struct object {
  enum object_kind kind;
  uint32_t handle;
  struct context *context;
  struct object *uses[2];
  unsigned users;
};

/* Zeroed and `bytes` long. It keeps the objects that it uses from being destroyed. */
void *new_object(struct context *context, enum object_kind kind, size_t bytes,
                 struct object *domain, struct object *queue);
/* A null context matches any. */
void *find_object(const struct context *context, enum object_kind kind, uint32_t handle);
int destroy_object(struct context *context, enum object_kind kind, uint32_t handle);
void destroy_objects(struct context *context);

/* regions.c */

struct region;
int reg_mr(const struct command *command);
int reg_dmabuf_mr(struct context *context, void *message);
void release_region(struct region *region);
bool is_relaxed(const struct object *qp, uint32_t key);
/* The memory that a key grants to a QP, or null after saying why not. */
char *reach(const struct object *qp, uint32_t key, uint64_t address, uint64_t bytes,
            unsigned rights);

/* words.c: neither side sees part of a naturally aligned word of up to 8 bytes. */

void store_words(char *memory, const char *packet, size_t bytes);
void load_words(char *packet, const char *memory, size_t bytes);

/* engine.c: the thread that plays the hardware. Commands run while it is paused. */

bool start_engine(void);
void pause_engine(void);
void resume_engine(void);
/* Nanoseconds, as of the engine's current round. */
extern uint64_t now;
