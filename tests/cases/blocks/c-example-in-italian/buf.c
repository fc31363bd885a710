#include <stdlib.h>
#include <string.h>
#include "buf.h"

static int grow(struct buf *b, size_t n)
{
    if (b->len + n <= b->cap)
        return 0;
    b->cap = b->len + n;
    b->data = realloc(b->data, b->cap);
    return b->data ? 0 : -1;
}

int buf_put_u8(struct buf *b, uint8_t v)
{
    if (b == NULL)
        return -1;
    if (grow(b, sizeof v) < 0)
        return -1;

    memcpy(b->data + b->len, &v, sizeof v);
    b->len += sizeof v;
    return 0;
}

int buf_put_u16(struct buf *b, uint16_t v)
{
    if (b == NULL)
        return -1;
    if (grow(b, sizeof v) < 0)
        return -1;

    memcpy(b->data + b->len, &v, sizeof v);
    b->len += sizeof v;
    return 0;
}

int buf_put_u32(struct buf *b, uint32_t v)
{
    if (b == NULL)
        return -1;
    if (grow(b, sizeof v) < 0)
        return -1;

    memcpy(b->data + b->len, &v, sizeof v);
    b->len += sizeof v;
    return 0;
}

void buf_free(struct buf *b)
{
    if (b == NULL)
        return;
    free(b->data);
    free(b);
}

struct buf *buf_new(void)
{
    struct buf *b = malloc(sizeof *b);
    if (b == NULL)
        return NULL;
    b->data = NULL;
    b->len = 0;
    b->cap = 0;
    return b;
}
