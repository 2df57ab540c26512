<?xml version="1.0" encoding="UTF-8"?>
<!-- What a cluster of several nodes has on top of site.xml. -->
<configuration>
  <!-- A task can now fail through no fault of its own, so it gets Hadoop's usual four attempts. -->
  <property name="mapreduce.map.maxattempts" value="4"/>
  <property name="mapreduce.reduce.maxattempts" value="4"/>

  <!-- Hadoop shuns a node by its host name, which is the same for all. -->
  <property name="yarn.app.mapreduce.am.job.node-blacklisting.enable" value="false"/>
  <property name="yarn.resourcemanager.am-scheduling.node-blacklisting-enabled" value="false"/>

  <!-- A container for each heartbeat spreads the tasks over the nodes. -->
  <property name="yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled" value="false"/>

  <!-- A port that refuses belongs to a failed node. A node that is only slow still accepts. -->
  <property name="yarn.client.nodemanager-connect.max-wait-ms" value="1000"/>
  <property name="yarn.client.nodemanager-connect.retry-interval-ms" value="500"/>
  <property name="dfs.client.retry.window.base" value="300"/>

  <!-- Otherwise a straggler may wait 15 seconds because another task looked slow first. -->
  <property name="mapreduce.job.speculative.retry-after-speculate" value="3000"/>

  <!-- Lost replicas are copied anew within seconds, also if the first copy was cut off. -->
  <property name="dfs.namenode.redundancy.interval.seconds" value="1"/>
  <property name="dfs.namenode.replication.work.multiplier.per.iteration" value="32"/>
  <property name="dfs.namenode.replication.max-streams" value="16"/>
  <property name="dfs.namenode.replication.max-streams-hard-limit" value="32"/>
  <property name="dfs.namenode.reconstruction.pending.timeout-sec" value="10"/>
</configuration>
