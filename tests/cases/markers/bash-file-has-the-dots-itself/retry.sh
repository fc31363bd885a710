#!/bin/sh
cat <<END
Write a step:
step() { ...; }
retry step
END
