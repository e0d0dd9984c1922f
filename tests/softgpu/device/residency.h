/* The room on each compute unit, which all processes under one scripts/with-softgpu share. */
#pragma once

#include "device/code_object.h"

enum { WAVES_PER_UNIT = 32, LDS_GRANULE = 512 };

/* What one workgroup takes of a compute unit. */
struct footprint {
  uint16_t waves, registers;
  uint32_t lds_bytes;
};

unsigned registers_of(const struct kernel *kernel);
struct footprint footprint_of(const struct kernel *kernel, unsigned threads, size_t dynamic_lds);

/* How many fit on an empty compute unit. */
unsigned occupancy_of(struct footprint footprint);

/* Gives a compute unit that had room, or -1. */
int take_room(int device, struct footprint footprint);
void give_room(int device, int unit, struct footprint footprint);
