package mapbook.jobs.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import mapbook.api.UserError;
import mapbook.minicluster.ClusterMain;
import mapbook.minicluster.Daemon;
import mapbook.minicluster.SharedClasses;
import mapbook.usercode.libraries.MavenLibraries;
import mapbook.usercode.scope.Daemons;
import mapbook.usercode.scope.Processes;

/** Hadoop's daemons in a process of their own, which ends with this one. */
public final class ClusterProcess implements AutoCloseable {
  /** Where Hadoop's own distribution keeps MapReduce, so that clients find it by default. */
  private static final String JARS = "share/hadoop/mapreduce";

  private final Process process;
  private final Path scratch;
  private final Path log;
  private CompletableFuture<?> answer = CompletableFuture.completedFuture(true);

  /**
   * What to start.
   *
   * @param jars the class path of daemons and containers
   * @param store keeps HDFS and the log
   * @param settings replace those of the one-machine cluster
   * @param environment is added to the kernel's
   */
  public record Plan(
      List<Path> jars,
      Path store,
      List<Daemon> daemons,
      Map<String, String> settings,
      Map<String, String> environment) {}

  /** The server jars of a Hadoop version, fetched if need be. */
  public static List<Path> jars(String version, Consumer<String> onDownload) {
    return new MavenLibraries(onDownload)
        .resolve(List.of("org.apache.hadoop:hadoop-minicluster:" + version), List.of()).stream()
            // Of the jars meant for Hadoop's own tests, that of HDFS also holds its web pages.
            .filter(jar -> !jar.getFileName().toString().matches("(?!hadoop-hdfs).*-tests\\.jar"))
            .toList();
  }

  /**
   * Returns once all daemons serve. {@code onStep} hears of each as it starts.
   *
   * @param shareClasses whether its JVMs use a class archive in the user's cache
   */
  public static ClusterProcess start(Plan plan, boolean shareClasses, Consumer<Daemon> onStep)
      throws IOException, InterruptedException {
    ClusterProcess cluster = new ClusterProcess(plan, shareClasses);
    try {
      cluster.await("The cluster did not start", onStep);
      return cluster;
    } catch (InterruptedException | UserError e) {
      cluster.close();
      throw e;
    }
  }

  /**
   * Sends one of the lines that {@link ClusterMain} takes, and waits until it has been carried out.
   */
  void order(String line) throws IOException, InterruptedException {
    process.outputWriter(UTF_8).append(line).append('\n').flush();
    await("The cluster could not " + line + ", and has stopped", daemon -> {});
  }

  private void await(String failure, Consumer<Daemon> onStep) throws InterruptedException {
    // A read from a pipe cannot be interrupted, but this wait can. The answer is still read, in
    // turn.
    answer =
        answer.thenRunAsync(() -> follow(onStep), read -> Daemons.start("mapbook cluster", read));
    try {
      answer.get();
    } catch (ExecutionException e) {
      throw new UserError(
          "%s: %s\nIts log is %s"
              .formatted(failure, Objects.requireNonNullElse(e.getCause(), e).getMessage(), log),
          e);
    }
  }

  private ClusterProcess(Plan plan, boolean shareClasses) throws IOException {
    Files.createDirectories(plan.store());
    log = plan.store().resolve("cluster.log");
    scratch = layOut(plan);
    ProcessBuilder builder = new ProcessBuilder(command(plan, shareClasses));
    Map<String, String> environment = builder.environment();
    // What is set for another cluster must not reach this one.
    environment.keySet().removeIf(name -> name.matches("(HADOOP|YARN)_.*"));
    environment.putAll(plan.environment());
    environment.put("JAVA_HOME", scratch.toString());
    environment.put("HADOOP_COMMON_HOME", scratch.toString());
    environment.put("HADOOP_CONF_DIR", scratch.resolve("conf").toString());
    process = builder.directory(scratch.toFile()).redirectError(log.toFile()).start();
  }

  /** The site files of this cluster. */
  public Path confDir() {
    return scratch.resolve("conf");
  }

  public Path log() {
    return log;
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Ends the daemons and their containers. */
  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    try {
      if (!process.waitFor(10, TimeUnit.SECONDS)) {
        process.children().forEach(Processes::end);
        process.waitFor(10, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void follow(Consumer<Daemon> onStep) {
    BufferedReader steps = process.inputReader(UTF_8);
    try {
      for (String line = steps.readLine(); line != null; line = steps.readLine()) {
        if (line.equals(ClusterMain.READY)) {
          return;
        }
        if (line.startsWith(ClusterMain.FAILED)) {
          throw new UserError(line.substring(ClusterMain.FAILED.length()));
        }
        for (Daemon daemon : Daemon.values()) {
          if (daemon.name().equals(line)) {
            onStep.accept(daemon);
          }
        }
      }
      throw new UserError("its process ended.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * YARN writes paths into shell scripts without quotes. So all that it sees lies in a private
   * folder with a plain name, from which links lead to the JDK, the jars and the store.
   */
  private static Path layOut(Plan plan) throws IOException {
    String temporary = System.getProperty("java.io.tmpdir");
    Path parent = Path.of(temporary.matches("/[\\w/.-]*") ? temporary : "/tmp");
    Path scratch = Files.createTempDirectory(parent, "mapbook-cluster-");
    Files.createSymbolicLink(scratch.resolve("store"), plan.store().toAbsolutePath());
    Files.createSymbolicLink(scratch.resolve("jdk"), Path.of(System.getProperty("java.home")));
    Files.createSymbolicLink(scratch.resolve("main"), Shipping.locationOf(Daemon.class));
    Path jars = Files.createDirectories(scratch.resolve(JARS));
    for (Path jar : plan.jars()) {
      Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
    }
    ServerPatches.write(plan.jars(), scratch.resolve("patches.jar"));

    Properties settings = new Properties();
    settings.putAll(plan.settings());
    try (OutputStream out = Files.newOutputStream(scratch.resolve(ClusterMain.SETTINGS))) {
      settings.store(out, null);
    }
    Files.createDirectory(scratch.resolve("tmp"));
    Files.createDirectory(scratch.resolve("conf"));
    Path bin = Files.createDirectory(scratch.resolve("bin"));
    installScript("java.sh", bin.resolve("java"));
    installScript("supervise.sh", bin.resolve("supervise"));
    return scratch;
  }

  private static void installScript(String resource, Path file) throws IOException {
    try (InputStream script = ClusterProcess.class.getResourceAsStream(resource)) {
      Files.copy(script, file);
    }
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private List<String> command(Plan plan, boolean shareClasses) {
    List<String> command = new ArrayList<>();
    // Jupyter signals the kernel's whole process group. Where there is no setsid, containers stay
    // in that group too, and end with it.
    if (new File("/usr/bin/setsid").canExecute()) {
      command.add("/usr/bin/setsid");
    }
    command.addAll(
        List.of(
            "/bin/bash",
            "bin/supervise",
            scratch.toString(),
            "jdk/bin/java",
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-Djava.net.preferIPv4Stack=true",
            "-Djava.io.tmpdir=" + scratch.resolve("tmp"),
            "-Dhadoop.log.dir=" + scratch.resolve("tmp"),
            "-Dlog4j.configuration=mapbook/minicluster/log4j.properties"));
    command.addAll(classPath(plan, shareClasses));
    command.addAll(
        List.of(
            ClusterMain.class.getName(),
            scratch.toString(),
            plan.daemons().stream().map(Daemon::name).collect(Collectors.joining(","))));
    return command;
  }

  /** The options for it. java.sh has the same for containers. */
  private List<String> classPath(Plan plan, boolean shareClasses) {
    List<Path> jars =
        plan.jars().stream().map(jar -> scratch.resolve(JARS).resolve(jar.getFileName())).toList();
    String all =
        "patches.jar:conf:main:"
            + jars.stream().map(Path::toString).collect(Collectors.joining(":"));
    // A jar of tests may hold site files, and so must follow ours.
    String shared =
        shareClasses
            ? ServerCache.share(
                scratch,
                jars.stream().filter(jar -> !jar.toString().endsWith("-tests.jar")).toList())
            : "";
    if (shared.isEmpty()) {
      return List.of("-cp", all);
    }
    String archive =
        Files.exists(scratch.resolve(SharedClasses.ARCHIVE))
            ? "-XX:SharedArchiveFile=" + SharedClasses.ARCHIVE
            : "-XX:DumpLoadedClassList=" + SharedClasses.LOADED + "/daemons";
    return List.of(archive, "-Xlog:cds*=off", "-cp", shared + ":" + all);
  }
}
