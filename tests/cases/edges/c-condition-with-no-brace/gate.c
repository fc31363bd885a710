int gate_ok(struct gate *g) {
    if (memcmp(g->tag, OLD_TAG, sizeof(OLD_TAG)) != 0)
        return 0;

    return g->open;
}
