<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Loopback only, on free ports. ServerPatches covers the sockets that have no setting. -->
  <property name="dfs.namenode.http-address" value="localhost:0"/>
  <property name="dfs.datanode.hostname" value="localhost"/>
  <property name="dfs.datanode.address" value="localhost:0"/>
  <property name="dfs.datanode.ipc.address" value="localhost:0"/>
  <property name="dfs.datanode.http.address" value="localhost:0"/>
  <property name="yarn.resourcemanager.hostname" value="localhost"/>
  <property name="yarn.resourcemanager.address" value="localhost:0"/>
  <property name="yarn.resourcemanager.admin.address" value="localhost:0"/>
  <property name="yarn.resourcemanager.scheduler.address" value="localhost:0"/>
  <property name="yarn.resourcemanager.resource-tracker.address" value="localhost:0"/>
  <property name="yarn.nodemanager.hostname" value="localhost"/>
  <property name="yarn.nodemanager.address" value="localhost:0"/>
  <property name="yarn.nodemanager.localizer.address" value="localhost:0"/>
  <property name="yarn.nodemanager.webapp.address" value="localhost:0"/>
  <property name="mapreduce.shuffle.port" value="0"/>
  <property name="mapreduce.jobhistory.address" value="localhost:0"/>
  <property name="mapreduce.jobhistory.admin.address" value="localhost:0"/>

  <!-- A web page in the user's browser can reach loopback too. -->
  <property name="yarn.resourcemanager.webapp.rest-csrf.enabled" value="true"/>
  <property name="yarn.nodemanager.webapp.rest-csrf.enabled" value="true"/>
  <property name="dfs.webhdfs.rest-csrf.enabled" value="true"/>

  <!-- Only "store" outlives the process. -->
  <property name="hadoop.tmp.dir" value="${mapbook.scratch}/tmp"/>
  <property name="dfs.namenode.name.dir" value="file://${mapbook.scratch}/store/name"/>
  <property name="dfs.datanode.data.dir" value="file://${mapbook.scratch}/store/data"/>
  <property name="yarn.nodemanager.local-dirs" value="${mapbook.scratch}/local"/>
  <property name="yarn.nodemanager.log-dirs" value="${mapbook.scratch}/logs"/>
  <property name="yarn.node-attribute.fs-store.root-dir" value="file://${mapbook.scratch}/tmp/node-attributes"/>
  <property name="yarn.node-labels.fs-store.root-dir" value="file://${mapbook.scratch}/tmp/node-labels"/>

  <!-- One disk, which may be nearly full. Blocks are as large as the embedded engine's splits. -->
  <property name="mapreduce.client.submit.file.replication" value="${dfs.replication}"/>
  <property name="dfs.blocksize" value="33554432"/>
  <property name="dfs.namenode.resource.du.reserved" value="0"/>
  <property name="dfs.namenode.redundancy.considerLoad" value="false"/>
  <property name="dfs.namenode.safemode.threshold-pct" value="0"/>
  <property name="dfs.datanode.scan.period.hours" value="-1"/>
  <property name="yarn.nodemanager.disk-health-checker.enable" value="false"/>
  <property name="yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage" value="100"/>

  <!-- Small blocks, to see HDFS at work on a small file. -->
  <property name="dfs.namenode.fs-limits.min-block-size" value="4096"/>

  <!-- There is seldom a spare node for a write, and node 1 may have been handed others' blocks. -->
  <property name="dfs.client.block.write.replace-datanode-on-failure.policy" value="NEVER"/>
  <property name="dfs.datanode.replica.cache.expiry.time" value="0ms"/>

  <!-- Containers. -->
  <property name="mapreduce.framework.name" value="yarn"/>
  <property name="yarn.nodemanager.aux-services" value="mapreduce_shuffle"/>
  <property name="yarn.nodemanager.env-whitelist" value="JAVA_HOME,HADOOP_COMMON_HOME,HADOOP_CONF_DIR,PATH,LANG,LC_ALL,LC_CTYPE,TZ"/>
  <property name="yarn.nodemanager.resource.memory-mb" value="${mapbook.memory-mb}"/>
  <property name="yarn.nodemanager.vmem-check-enabled" value="false"/>
  <property name="yarn.nodemanager.log-container-debug-info.enabled" value="false"/>
  <property name="yarn.log-aggregation-enable" value="true"/>
  <property name="yarn.log-aggregation.retain-seconds" value="604800"/>
  <property name="yarn.scheduler.minimum-allocation-mb" value="128"/>
  <property name="yarn.scheduler.maximum-allocation-mb" value="${mapbook.memory-mb}"/>
  <property name="yarn.scheduler.capacity.root.queues" value="default"/>
  <property name="yarn.scheduler.capacity.root.default.capacity" value="100"/>
  <property name="yarn.scheduler.capacity.maximum-am-resource-percent" value="0.6"/>
  <property name="yarn.app.mapreduce.am.resource.mb" value="768"/>
  <property name="yarn.app.mapreduce.am.command-opts" value="-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1"/>
  <property name="mapred.child.java.opts" value="-XX:+UseSerialGC"/>
  <property name="mapreduce.map.maxattempts" value="1"/>
  <property name="mapreduce.reduce.maxattempts" value="1"/>
  <property name="mapreduce.map.speculative" value="false"/>
  <property name="mapreduce.reduce.speculative" value="false"/>

  <!-- Hadoop's waits are meant for thousands of nodes. -->
  <property name="dfs.heartbeat.interval" value="1"/>
  <property name="dfs.client.block.write.locateFollowingBlock.initial.delay.ms" value="20"/>
  <property name="dfs.client.block.write.locateFollowingBlock.retries" value="10"/>
  <property name="yarn.resourcemanager.nodemanagers.heartbeat-interval-ms" value="100"/>
  <property name="yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms" value="100"/>
  <property name="yarn.nodemanager.sleep-delay-before-sigkill.ms" value="100"/>

  <!-- Fewer idle threads. -->
  <property name="dfs.namenode.handler.count" value="4"/>
  <property name="dfs.datanode.handler.count" value="2"/>
  <property name="yarn.resourcemanager.client.thread-count" value="4"/>
  <property name="yarn.resourcemanager.scheduler.client.thread-count" value="4"/>
  <property name="yarn.resourcemanager.resource-tracker.client.thread-count" value="2"/>
  <property name="yarn.nodemanager.container-manager.thread-count" value="4"/>
  <property name="yarn.app.mapreduce.am.job.task.listener.thread-count" value="4"/>
</configuration>
