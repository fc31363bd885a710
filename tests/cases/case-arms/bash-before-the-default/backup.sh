#!/usr/bin/env bash
set -euo pipefail

DEST=/var/backups/wiki

dump() {
  pg_dump wiki > "$DEST/wiki.sql"
  gzip -f "$DEST/wiki.sql"
}

prune() {
  find "$DEST" -mtime +30 -delete
}

case "${1:-}" in
  dump)
    dump
    ;;
  prune)
    prune
    ;;
  *)
    echo "unknown command" >&2
    exit 2
    ;;
esac
