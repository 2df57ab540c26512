#!/bin/bash
# The java command of containers. SharedClasses says what the files are.
home=$HADOOP_COMMON_HOME
if [[ " $* " == *" -Dmapbook.shared.classes "* && -f $home/shared/patches.jar ]]; then
  CLASSPATH=$(<"$home/shared-classpath"):$CLASSPATH
  if [[ -f $home/shared/classes.jsa ]]; then
    set -- "-XX:SharedArchiveFile=$home/shared/classes.jsa" '-Xlog:cds*=off' "$@"
  elif [[ ! -f $home/shared/classes.txt ]]; then
    set -- "-XX:DumpLoadedClassList=$home/loaded/$$" "$@"
  fi
fi
exec "$home/jdk/bin/java" -Djava.net.preferIPv4Stack=true -XX:-UsePerfData "$@"
