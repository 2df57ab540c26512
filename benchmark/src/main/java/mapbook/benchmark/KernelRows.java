package mapbook.benchmark;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.benchmark.programs.WordCount;
import mapbook.kernel.client.KernelClient;

/** The rows that start kernels of their own. */
record KernelRows(Kernel mapbook, Path folder, Report report) {
  private static final int LAUNCHES = 5;

  void cells(Kernel peer) throws Exception {
    List<Timing> ours = cellTimings(mapbook);
    List<Timing> theirs = cellTimings(peer);
    report.row("Launch to the first `1+1`", ours.get(0), theirs.get(0));
    report.row("Java cell `1+1`", ours.get(1), theirs.get(1));
    report.row("Completion", ours.get(2), theirs.get(2));
  }

  private List<Timing> cellTimings(Kernel kernel) throws Exception {
    double[] launches = new double[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++) {
      long start = System.nanoTime();
      try (KernelClient client = kernel.launch(folder)) {
        Kernel.run(client, "1+1");
        launches[i] = (System.nanoTime() - start) / 1e6;
      }
    }
    try (KernelClient client = kernel.launch(folder)) {
      double cell = Timing.median(60, 31, () -> Kernel.run(client, "1+1"));
      double completion = Timing.median(60, 31, () -> client.complete("Math.floorM"));
      String sum = Kernel.run(client, "1+1").result();
      boolean found = client.complete("Math.floorM").stream().anyMatch(c -> c.contains("floorMod"));
      return List.of(
          new Timing(kernel.name(), Timing.median(launches), sum),
          new Timing(kernel.name(), cell, sum),
          new Timing(kernel.name(), completion, String.valueOf(found)));
    }
  }

  void firstJob(Path fourLines) throws Exception {
    double[] ours = new double[LAUNCHES];
    double[] theirs = new double[LAUNCHES];
    Path ourOutput = folder;
    Path theirOutput = folder;
    for (int i = 0; i < LAUNCHES; i++) {
      ourOutput = folder.resolve("first" + i);
      theirOutput = folder.resolve("cold" + i);
      String cell = "%wordcount '" + fourLines + "' --output '" + ourOutput + "'";
      try (KernelClient client = launchAndWait(2)) {
        ours[i] = Timing.median(0, 1, () -> Kernel.run(client, cell));
      }
      ProcessBuilder cold = coldJvm(Program.of(WordCount.class, fourLines, true, 1), theirOutput);
      theirs[i] = Timing.median(0, 1, () -> cold.start().waitFor());
    }
    report.row(
        "First job, two seconds after launch",
        new Timing("Mapbook", Timing.median(ours), Digest.ofParts(ourOutput, true)),
        new Timing("stock Hadoop, cold", Timing.median(theirs), Digest.ofParts(theirOutput, true)));
  }

  void firstLargeCount(Path text, int seconds) throws Exception {
    firstLargeJob("large `%wordcount`", seconds, () -> "%wordcount '" + text + "' --as r");
  }

  void firstLargeProgram(Path text, int seconds) throws Exception {
    Program program = Program.of(WordCount.class, text, true, 1);
    firstLargeJob(
        "pasted WordCount",
        seconds,
        () ->
            program
                .cell(Files.createTempDirectory(folder, "first").resolve("out"))
                .replaceFirst(" -- ", " --as r -- "));
  }

  /** The first run of each launch, beside the median of the three that follow two more. */
  private void firstLargeJob(String work, int seconds, Callable<String> cell) throws Exception {
    double[] first = new double[LAUNCHES];
    double[] warm = new double[LAUNCHES];
    String[] answers = new String[2];
    for (int i = 0; i < LAUNCHES; i++) {
      try (KernelClient client = launchAndWait(seconds)) {
        first[i] = Timing.median(0, 1, () -> Kernel.run(client, cell.call()));
        answers[0] = Digest.ofParts(Kernel.result(client), false);
        warm[i] = Timing.median(2, 3, () -> Kernel.run(client, cell.call()));
        answers[1] = Digest.ofParts(Kernel.result(client), false);
      }
    }
    report.row(
        "First " + work + ", " + seconds + " s after launch",
        new Timing("Mapbook", Timing.median(first), answers[0]),
        new Timing("the same job, warm", Timing.median(warm), answers[1]));
  }

  private KernelClient launchAndWait(int seconds) throws Exception {
    long start = System.nanoTime();
    KernelClient client = mapbook.launch(folder);
    Thread.sleep(Math.max(0, 1000L * seconds - (System.nanoTime() - start) / 1_000_000));
    return client;
  }

  /** Spark's hundreds of jars stay off its class path, where they would slow it down. */
  private static ProcessBuilder coldJvm(Program program, Path output) {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(classes|hadoop-client|slf4j-api|commons-logging).*"))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", classPath, program.main().getName()));
    command.addAll(program.arguments(output));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD);
  }
}
