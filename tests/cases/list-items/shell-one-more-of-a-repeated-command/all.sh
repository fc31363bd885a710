#!/bin/sh

# Linux
CC=gcc make build \
    --target linux \
    --jobs 4 \
    $FLAGS

# Windows
CC=gcc make build \
    --target windows \
    --jobs 4 \
    $FLAGS

# Tidy up
rm -r tmp
