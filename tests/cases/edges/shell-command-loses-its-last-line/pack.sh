#!/bin/sh
bundle \
    --input src \
    --output dist/app.js \
    --no-cache

echo done
