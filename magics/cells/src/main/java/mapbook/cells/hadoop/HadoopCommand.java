package mapbook.cells.hadoop;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import mapbook.api.Argument;
import mapbook.api.Call;
import mapbook.api.JobOptions;
import mapbook.api.NotebookCode;
import mapbook.api.UserError;
import mapbook.cells.job.ProgramOptions;
import mapbook.cells.magic.Declaration;
import mapbook.cells.magic.ProgramLine;
import mapbook.cells.streaming.StreamingClasses;
import mapbook.jobs.cluster.AdminCommands;
import mapbook.jobs.cluster.Clusters;
import mapbook.jobs.files.FileCommands;
import mapbook.jobs.kv.KvClient;
import mapbook.jobs.program.JarProgram;
import mapbook.jobs.run.Run;
import mapbook.jobs.streaming.ScriptLines;
import mapbook.jobs.streaming.Streaming;
import mapbook.usercode.libraries.MavenLibraries;
import mapbook.usercode.source.Javac;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.VersionInfo;

/** One line of {@code hadoop}, {@code hdfs}, {@code mapred} or {@code yarn}. */
final class HadoopCommand {
  /** The latest release of the examples that Maven has. */
  private static final String EXAMPLES = "org.apache.hadoop:hadoop-mapreduce-examples:3.4.2";

  private static final Pattern FLAG = Pattern.compile("(?s)-.+");

  /** A shell script was written for Hadoop, and its program may have options of the other names. */
  static final List<String> OF_SHELL = List.of("--overwrite", "--here");

  private final JobOptions options = new ProgramOptions();
  private final Declaration declaration;
  private final ProgramLine line;
  private final Call call;

  private HadoopCommand(String program, List<Argument> typed, List<String> ownOptions, Call call) {
    this.call = call;
    this.declaration = new Declaration("%" + program, options);
    this.line = ProgramLine.of(typed, declaration.spec(), ownOptions::contains);
  }

  static void run(String program, List<Argument> typed, List<String> ownOptions, Call call)
      throws Exception {
    String command = typed.isEmpty() ? program : program + " " + typed.get(0).text();
    new HadoopCommand(program, typed.stream().skip(1).toList(), ownOptions, call).run(command);
  }

  private void run(String command) throws Exception {
    switch (command) {
      case "hadoop fs", "hadoop dfs", "hdfs dfs" ->
          run(line, jobs -> FileCommands.run(fileArguments(), Run.of(jobs).engine().embedded()));
      case "hdfs fsck", "hadoop fsck" -> onCluster(command, () -> AdminCommands.fsck(line.texts()));
      case "hdfs dfsadmin", "hadoop dfsadmin" ->
          onCluster(command, () -> AdminCommands.dfsadmin(line.texts()));
      case "yarn application",
          "yarn app",
          "yarn applicationattempt",
          "yarn container",
          "yarn node",
          "yarn queue" ->
          onCluster(
              command, () -> AdminCommands.yarn(command.substring("yarn ".length()), line.texts()));
      case "hadoop jar", "yarn jar" -> jar();
      case "mapred streaming", "hadoop streaming" -> streaming(line.texts());
      case "hadoop classpath", "hdfs classpath", "mapred classpath", "yarn classpath" ->
          System.out.println(classPath());
      case "hadoop com.sun.tools.javac.Main" -> compile(line.texts());
      case "hadoop version", "hdfs version", "mapred version", "yarn version" ->
          System.out.println("Hadoop " + VersionInfo.getVersion());
      default ->
          throw new UserError(
              "Mapbook has no command \"%s\". It has hadoop fs and jar; hdfs dfs, fsck and dfsadmin; mapred streaming; and yarn application, node and queue."
                      .formatted(command)
                  + " %cluster starts and shows a cluster, and %jobs lists the jobs.");
    }
  }

  private void run(ProgramLine taken, JobOptions.Driver driver) throws Exception {
    declaration.set(taken.options());
    options.run(call, driver);
  }

  private interface Question {
    void ask() throws Exception;
  }

  private void onCluster(String command, Question question) throws Exception {
    run(
        line,
        jobs -> {
          new Clusters(Run.of(jobs).workspace()).require(command);
          question.ask();
        });
  }

  /** A literal word is a path also where the command looks for flags. Hadoop drops a {@code --}. */
  private List<String> fileArguments() {
    List<String> words = new ArrayList<>();
    for (Argument word : line.arguments()) {
      boolean path =
          word.literal()
              && FLAG.matcher(word.text()).matches()
              && !words.isEmpty()
              && !words.contains("-chmod")
              && words.stream().allMatch(FLAG.asMatchPredicate());
      words.add(path ? "./" + word.text() : word.text());
    }
    return words;
  }

  private static String classPath() {
    return System.getProperty("java.class.path");
  }

  /** Whether a line runs jobs. With no arguments, Hadoop's own jars only say what they offer. */
  static boolean runsJobs(List<String> line) {
    return line.size() > 2
        && List.of("jar", "streaming").contains(line.get(1))
        && (line.size() > 3 || !line.get(2).matches(".*(examples|streaming)[^/]*"));
  }

  /** Apache's tutorial compiles so. A class path among the arguments replaces ours. */
  private static void compile(List<String> arguments) {
    List<String> all =
        new ArrayList<>(List.of("-proc:none", "-cp", classPath() + File.pathSeparator + "."));
    all.addAll(arguments);
    if (Javac.compiler().run(null, System.out, System.err, all.toArray(String[]::new)) != 0) {
      throw new UserError("The compilation failed.");
    }
  }

  private void jar() throws Exception {
    List<String> arguments = line.texts();
    if (arguments.isEmpty()) {
      throw new UserError("hadoop jar needs a jar: hadoop jar JAR [CLASS] ARG...");
    }
    String typed = arguments.get(0);
    String name =
        typed.substring(
            Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(File.separatorChar)) + 1);

    // A glob that matches nothing arrives as it was typed.
    if (name.matches("(hadoop-(.*-)?|.*\\*)streaming.*")) {
      streaming(arguments.subList(1, arguments.size()));
    } else {
      Path jar = jar(typed, name);
      NotebookCode code = KvClient.withUnsetFormats(call.notebook().code());
      ProgramLine taken = line.withLastSettings();
      List<String> rest = taken.texts().stream().skip(1).toList();
      run(taken, jobs -> JarProgram.run(jar.toAbsolutePath(), rest, code, Run.of(jobs)));
    }
  }

  private static Path jar(String typed, String name) throws IOException {
    if (new File(typed).isFile() && !ShellCommands.isPointer(Path.of(typed))) {
      return Path.of(typed);
    }
    if (name.matches("(hadoop-(mapreduce-)?|.*\\*)examples.*")) {
      return new MavenLibraries(jar -> System.err.println("Fetching " + jar))
          .resolve(List.of(EXAMPLES), List.of("*:*"))
          .get(0);
    }
    throw new UserError(
        "There is no jar " + typed + ". To run source code, use %mapreduce or %%mapreduce.");
  }

  private void streaming(List<String> flags) throws Exception {
    run(
        line,
        jobs -> {
          for (JobConf job :
              Streaming.parse(StreamingClasses.spelledOut(flags, call.notebook(), Run.of(jobs)))
                  .stream()
                  .toList()) {
            Streaming.submit(job, Run.of(jobs), ScriptLines.OF_FILES);
          }
        });
  }
}
