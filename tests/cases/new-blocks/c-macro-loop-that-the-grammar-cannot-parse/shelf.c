#include "shelf.h"

void shelf_dust(struct shelf *s)
{
    EACH_BOOK(struct book *, b, s) {
        wipe(b);
    }
}

void shelf_sort(struct shelf *s)
{
    shelf_lock(s);
    shelf_order(s);
    shelf_unlock(s);
}
