#!/bin/bash
set -e

target=/srv/backup
tar -czf "$target/notes.tgz" notes
echo done
