#!/bin/bash
# Runs the cluster's JVM, which ends with the kernel, and then removes all that it left.
# Containers are sessions of their own, so they would outlive a JVM that was killed.
scratch=$1
shift
trap '' INT HUP
"$@"
status=$?
for file in "$scratch"/local*/nmPrivate/*/*/*.pid; do
  pid=$(cat "$file") && { kill -KILL -- "-$pid" || kill -KILL "$pid"; }
done 2>/dev/null
chmod -R u+w "$scratch"/local* 2>/dev/null
rm -rf "$scratch"
exit "$status"
