#include <stdlib.h>

#include "ring.h"

#define RING_MIN 8

struct ring *ring_new(size_t capacity, int flags)
{
    struct ring *r = malloc(sizeof *r);
    r->data = calloc(capacity, 1);
    r->capacity = capacity;
    r->flags = flags;
    return r;
}

static size_t wrap(const struct ring *r, size_t i)
{
    return i % r->capacity;
}

const char *ring_error(int code)
{
    switch (code) {
    case RING_FULL:
        return "ring is full";
    case RING_EMPTY:
        return "ring is empty";
    default:
        return "unknown error";
    }
}
