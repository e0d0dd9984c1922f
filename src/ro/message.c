/* Checks a message from a peer, so that a corrupt one cannot make the proxy write out of bounds. */
#include "ro/message.h"

#include <inttypes.h>

/* Whether count * stride is so small that a sum of such products cannot overflow. */
static bool is_small(uint64_t count, int64_t stride) {
  return count <= (uint64_t)1 << 48 &&
         (stride < 0 ? -(double)stride : (double)stride) * (double)count <= 0x1p56;
}

static bool shape_holds(const struct rsm_shape *shape, uint64_t bytes) {
  uint64_t volume = shape->run;
  for (int level = 0; level < RSM_MAX_LEVELS; ++level)
    if (!is_small(shape->levels[level].count, shape->levels[level].dest) ||
        __builtin_mul_overflow(volume, shape->levels[level].count, &volume))
      return false;
  return is_small(shape->run, 1) && bytes <= volume;
}

static rsm_status check_bounds(const struct rsm_ro_regions *regions,
                               const struct rsm_ro_entry *entry) {
  const struct rsm_exposed_memory *region =
      rsm_ro_region(regions, rsm_unmapped_region(entry->address));
  if (!rsm_is_unmapped((void *)entry->address) || !region || !region->symmetric)
    return RSM_UNABLE("its address 0x%" PRIx64 " is in no symmetric region", entry->address);
  const struct rsm_shape *shape = rsm_ro_entry_shape(entry);
  uint64_t end = entry->first + entry->bytes;
  if (!is_small(entry->first, 1) || (shape && !shape_holds(shape, end)))
    return RSM_UNABLE("its %" PRIu32 " bytes from byte %" PRIu64 " on are not in its shape",
                      entry->bytes, entry->first);
  const struct rsm_span span = rsm_ro_entry_span(entry);
  int64_t offset = (int64_t)rsm_unmapped_offset(entry->address);
  if (offset + span.low < 0 || offset + span.high > (int64_t)region->bytes)
    return RSM_UNABLE("it reaches from offset %" PRId64 " to %" PRId64 " of a region of %zu bytes",
                      offset + span.low, offset + span.high, region->bytes);
  if (entry->kind >= RSM_RO_ATOMIC && (uintptr_t)(region->base + offset) % entry->bytes != 0)
    return RSM_UNABLE("its atomic at offset %" PRId64 " is misaligned", offset);
  return RSM_OK;
}

static rsm_status check_form(const struct rsm_ro_entry *entry, size_t bulk_bytes) {
  if (entry->kind < RSM_RO_PUT || entry->kind > RSM_RO_FETCHING_ATOMIC)
    return RSM_UNABLE("its kind %d is unknown", entry->kind);
  if (entry->kind >= RSM_RO_ATOMIC &&
      (entry->op > RSM_ATOMIC_XOR || (entry->bytes != 4 && entry->bytes != 8) || entry->strided ||
       entry->first != 0))
    return RSM_UNABLE("its atomic is not valid: operation %d on %" PRIu32 " bytes", entry->op,
                      entry->bytes);
  if (entry->bytes == 0 || entry->bytes > RSM_RO_BULK_BYTES ||
      (bulk_bytes != 0 && (entry->kind != RSM_RO_PUT || entry->bytes != bulk_bytes)))
    return RSM_UNABLE("its length of %" PRIu32 " bytes is wrong", entry->bytes);
  return RSM_OK;
}

rsm_status rsm_ro_check_entries(const struct rsm_ro_regions *regions, const char *entries,
                                size_t bytes, size_t bulk_bytes) {
  if (bulk_bytes != 0 && bytes == 0)
    return RSM_UNABLE("it has data but no command");
  for (size_t done = 0; done < bytes;) {
    const struct rsm_ro_entry *entry = (const struct rsm_ro_entry *)(entries + done);
    if (bytes - done < sizeof *entry)
      return RSM_UNABLE("it is cut short");
    RSM_TRY(check_form(entry, bulk_bytes));
    done += bulk_bytes != 0 ? rsm_ro_bare_bytes(entry) : rsm_ro_entry_bytes(entry);
    if (done > bytes || (bulk_bytes != 0 && done != bytes))
      return RSM_UNABLE("its length of %zu bytes does not match its commands", bytes);
    if (regions)
      RSM_TRY(check_bounds(regions, entry));
  }
  return RSM_OK;
}
