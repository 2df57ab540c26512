package mapbook.cells.hadoop;

import java.util.ArrayList;
import java.util.List;
import mapbook.api.Argument;
import mapbook.api.Call;
import mapbook.api.Magic;
import mapbook.cells.job.ProgramOptions;
import picocli.CommandLine.Command;

/** Hadoop's commands as magics. */
public abstract class HadoopMagic implements Magic.Unparsed {
  private static final String OPTIONS =
      "These options of the job magics count anywhere on the line, unless they are quoted:"
          + " --as --overwrite --here --top --chart --trace --trace-key --stock --background";

  private final String program;
  private List<Argument> arguments = List.of();

  private HadoopMagic(String program) {
    this.program = program;
  }

  @Override
  public void take(List<Argument> typed) {
    arguments = new ArrayList<>(typed);
    int dashes = typed.indexOf(new Argument("--", false));
    // The dashes do for the next word what quotes would.
    if (dashes > 0) {
      arguments.remove(dashes);
      if (dashes < arguments.size()) {
        arguments.set(dashes, new Argument(arguments.get(dashes).text(), true));
      }
    }
  }

  @Override
  public void run(Call call) throws Exception {
    HadoopCommand.run(program, arguments, ProgramOptions.ANYWHERE, call);
  }

  @Command(
      name = "%hadoop",
      customSynopsis = "%hadoop fs FLAG... | jar JAR [CLASS] ARG... | version",
      description = {
        "Runs Hadoop's fs and jar commands, with Hadoop's flags.",
        "Any hadoop-streaming jar means Mapbook's own, and a hadoop-mapreduce-examples jar that does not"
            + " exist is fetched with Maven.",
        OPTIONS
      },
      footer = {
        "%hadoop fs -ls books",
        "%hadoop jar hadoop-mapreduce-examples.jar wordcount books/*.txt out"
      })
  public static final class Hadoop extends HadoopMagic {
    public Hadoop() {
      super("hadoop");
    }
  }

  @Command(
      name = "%hdfs",
      customSynopsis = "%hdfs dfs FLAG... | fsck PATH [FLAG...] | dfsadmin -report",
      description =
          "Runs HDFS's commands. dfs is the same as %hadoop fs. On a cluster, fsck checks the blocks of files, and dfsadmin -report lists the DataNodes.",
      footer = {
        "%hdfs dfs -put books hdfs:///books",
        "%hdfs fsck /books -files -blocks -locations"
      })
  public static final class Hdfs extends HadoopMagic {
    public Hdfs() {
      super("hdfs");
    }
  }

  @Command(
      name = "%mapred",
      customSynopsis = "%mapred streaming FLAG...",
      description = {"Runs Hadoop Streaming with Hadoop's flags; -help lists them.", OPTIONS},
      footer = "%mapred streaming -input books/*.txt -output lines -mapper cat -reducer 'wc -l'")
  public static final class Mapred extends HadoopMagic {
    public Mapred() {
      super("mapred");
    }
  }

  @Command(
      name = "%yarn",
      customSynopsis =
          "%yarn application|applicationattempt|container|node|queue FLAG... | jar JAR [CLASS] ARG...",
      description = "Asks the cluster's ResourceManager, with Hadoop's flags; -help lists them.",
      footer = {"%yarn node -list -all", "%yarn application -list -appStates ALL"})
  public static final class Yarn extends HadoopMagic {
    public Yarn() {
      super("yarn");
    }
  }
}
