package mapbook.jobs.cluster;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import mapbook.jobs.input.LeftOut;

/** The cause and the advice for what commonly goes wrong on a cluster, from Hadoop's own words. */
final class Diagnosis {
  static final String NO_NODES =
      "No NodeManager is running, so jobs will wait. Start one; a node whose disk is over 90%"
          + " full counts as unhealthy, and takes no jobs.";

  static final String NO_DATA_NODES =
      "The NameNode answers, but no DataNode takes data from this machine. They may be down or"
          + " full, or have addresses that only work inside the cluster, as under Docker.\n"
          + "Open their port (usually 9866) to this machine; if their host names work here, add"
          + " -D dfs.client.use.datanode.hostname=true to %cluster.";

  private record Rule(Pattern sign, Function<MatchResult, String> words) {
    Rule(String sign, Function<MatchResult, String> words) {
      this(Pattern.compile(sign), words);
    }
  }

  private static final List<Rule> FAILURES =
      List.of(
          new Rule(
              "Could not find or load main class org\\.apache\\.hadoop\\.\\S*(MRAppMaster|YarnChild)",
              found ->
                  "The cluster could not find MapReduce itself (the class %s).\n"
                          .formatted(found.group(1))
                      + "Connect with its own site files (%cluster --conf DIR), or add"
                      + " -D mapreduce.application.classpath=PATH to %cluster, where PATH is what"
                      + " `hadoop classpath` prints on a node."),
          new Rule(
              "(\\S+) has been compiled by a more recent version of the Java Runtime \\(class file"
                  + " version (\\d+)\\.\\d+\\).*? up to (\\d+)",
              Diagnosis::classTooNew),
          new Rule(
              "Permission denied: user=(\\S+?), access=(\\w+), inode=\"([^\"]*)\":([^:]*):([^:]*):(\\S{10})",
              Diagnosis::permissionDenied),
          new Rule("Path is not a file: (.+)", found -> LeftOut.subfolder(found.group(1))),
          new Rule("could only be (written|replicated) to 0 ", found -> NO_DATA_NODES),
          new Rule(
              "Could not obtain block: \\S+ file=(.+?)(?: No live nodes|\\R|$)",
              found ->
                  ("No DataNode that holds a block of %s could be reached.\n"
                          + "Check that the DataNodes are up and that their port (usually 9866) is"
                          + " open. %%blocks on that path shows whether the block is lost, and %%cluster recover N brings back a node that you failed.")
                      .formatted(found.group(1))),
          new Rule(
              "beyond (?:the 'PHYSICAL'|physical) memory limits?\\. Current usage: (\\S+ \\w+) of"
                  + " (\\S+ \\w+) physical",
              found ->
                  ("YARN killed a container for memory: it used %s of the %s that it had asked"
                          + " for.\nAsk for more, as with -D mapreduce.map.memory.mb=4096 or"
                          + " -D mapreduce.reduce.memory.mb=4096. A script's memory counts too, and"
                          + " any -Xmx must stay below that figure.")
                      .formatted(found.group(1), found.group(2))),
          new Rule(
              "beyond (?:the 'VIRTUAL'|virtual) memory limit",
              found ->
                  "YARN killed a container for its virtual memory, of which a JVM reserves far more"
                      + " than it uses.\nAsk for more, as with -D mapreduce.map.memory.mb=4096, or"
                      + " have yarn.nodemanager.vmem-check-enabled turned off on the nodes."),
          new Rule(
              "(?:OutOfMemoryError:|Error:) (Java heap space|GC overhead limit exceeded)",
              found ->
                  ("A task ran out of memory (%s).\nLet it keep less at a time, or ask for larger"
                          + " containers, as with -D mapreduce.map.memory.mb=4096 or"
                          + " -D mapreduce.reduce.memory.mb=4096.")
                      .formatted(found.group(1))),
          new Rule(
              "(?s)(?:more than the supported max container capability.*?maxContainerCapability"
                  + "|Invalid resource request.*?maximum allowed allocation)[:=] ?(<[^>]*>)",
              found ->
                  ("The job asks for larger containers than this cluster gives, which is at most"
                          + " %s.\nLower mapreduce.map.memory.mb, mapreduce.reduce.memory.mb or"
                          + " yarn.app.mapreduce.am.resource.mb with -D.")
                      .formatted(found.group(1))),
          new Rule(
              "to (?:unknown|non-leaf) queue: (\\S+)",
              found ->
                  "The cluster has no queue %s that takes jobs.\n".formatted(found.group(1))
                      + "%cluster lists the queues; pick one with its option --queue."),
          new Rule(
              "Name node is in safe mode",
              found ->
                  "HDFS is in safe mode, and cannot be written to. After a start that ends by"
                      + " itself; if it lasts, the NameNode's disk is full or DataNodes are missing."),
          new Rule(
              "The (?:DiskSpace|NameSpace) quota[^\\n]*? of (?:directory )?(\\S+) is exceeded",
              found ->
                  "The quota of %s on the cluster is used up.\n".formatted(found.group(1))
                      + "Remove what you no longer need. Uploads are made again when needed, so"
                      + " %hdfs dfs -rm -r -skipTrash .mapbook/uploads is safe while no job runs."),
          new Rule(
              "SIMPLE authentication is not enabled|Client cannot authenticate via",
              found ->
                  "The cluster wants a Kerberos login. Connect with its site files (%cluster --conf"
                      + " DIR), after kinit or with --keytab FILE."),
          new Rule(
              "GSS initiate failed",
              found ->
                  "The cluster did not accept your Kerberos ticket; it may have expired. Run kinit,"
                      + " then the %cluster line again."),
          new Rule(
              "User: (\\S+) is not allowed to impersonate (\\S+)",
              found ->
                  "The cluster does not let %s act as %s. Leave out --user."
                      .formatted(found.group(1), found.group(2))));

  private static final List<Rule> CONNECTIONS =
      List.of(
          new Rule(
              "RPC response .*(exceeds maximum data|invalid) length|Unknown protocol",
              found ->
                  "Another service listens on that port. The address must be that of the RPC"
                      + " service (often 8020 or 9000 for HDFS, 8032 for YARN), not of a web page."),
          new Rule(
              "EOFException|Connection reset|Broken pipe",
              found ->
                  "It closes the connection without an answer. A cluster of %cluster start serves"
                      + " only the account that started it; run %cluster start for one of your own."),
          new Rule(
              "SocketTimeoutException", found -> "It accepts connections, but does not answer."),
          new Rule(
              "is not supported in state standby",
              found -> "It is on standby. Name the active one, or use --conf DIR to follow both."));

  private Diagnosis() {}

  static Optional<String> of(String trace) {
    return first(FAILURES, trace);
  }

  /** For the first call to a master. */
  static Optional<String> ofConnection(String trace) {
    return first(CONNECTIONS, trace);
  }

  static boolean isLaunched(String diagnostics) {
    return diagnostics.contains("AM container is launched");
  }

  /** Why an application stays in the state ACCEPTED; empty if its master is merely starting. */
  static String ofWaiting(String diagnostics, String queue) {
    if (isLaunched(diagnostics) || diagnostics.contains("assigned a container")) {
      return "";
    }
    String state = "The job waits in YARN's state ACCEPTED. ";
    if (diagnostics.contains("cluster resource is empty")) {
      return state + NO_NODES;
    }
    return state
        + (diagnostics.contains("AM resource limit exceeded")
                ? "The queue %s runs as many jobs as it may."
                : "No node has room for its master in the queue %s.")
            .formatted(queue)
        + " It starts when others end. To run it sooner, %kill one of yours, pick another queue"
        + " with %cluster's --queue, or lower -D yarn.app.mapreduce.am.resource.mb.";
  }

  private static Optional<String> first(List<Rule> rules, String text) {
    return rules.stream()
        .flatMap(rule -> rule.sign().matcher(text).results().limit(1).map(rule.words()))
        .findFirst();
  }

  private static String classTooNew(MatchResult found) {
    int needed = Integer.parseInt(found.group(2)) - 44;
    int running = Integer.parseInt(found.group(3)) - 44;
    return ("The class %s needs Java %d, but the cluster runs Java %d.\n"
            + "Use only Java %d's language and library, in a %%%%mapreduce or %%%%source cell (a plain"
            + " cell's classes may need more), and libraries built for it. If the nodes"
            + " have a newer JDK, set its JAVA_HOME in yarn.app.mapreduce.am.env, mapreduce.map.env"
            + " and mapreduce.reduce.env.")
        .formatted(found.group(1).replace('/', '.'), needed, running, running);
  }

  private static String permissionDenied(MatchResult found) {
    String user = found.group(1);
    String path = found.group(3);
    String advice =
        path.equals("/user")
            ? "You have no home there. An administrator makes it with: hdfs dfs -mkdir /user/%s &&"
                    .formatted(user)
                + " hdfs dfs -chown %s /user/%s".formatted(user, user)
            : "Use a path of your own (a relative one is in your home), or ask its owner for access";
    return "HDFS denied %s the right to %s %s, which belongs to %s:%s with mode %s.\n%s\nTo act as another user, add --user NAME to %%cluster."
        .formatted(
            user,
            found.group(2).contains("WRITE") ? "write to" : "read",
            path,
            found.group(4),
            found.group(5),
            found.group(6),
            path.equals("/user") ? advice : advice + ".");
  }
}
