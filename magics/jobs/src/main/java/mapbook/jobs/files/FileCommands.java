package mapbook.jobs.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.List;
import mapbook.api.UserError;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.shell.Command;
import org.apache.hadoop.fs.shell.CommandFactory;
import org.apache.hadoop.fs.shell.FsCommand;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;

/** {@code hadoop fs}, with what a failing command complains of as the error. */
public final class FileCommands extends FsShell {
  private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();

  private FileCommands() {}

  /** A command's status other than 0. */
  public static final class Failure extends UserError {
    private static final long serialVersionUID = 1L;

    private final boolean silent;

    Failure(String message, boolean silent) {
      super(message);
      this.silent = silent;
    }

    /** Whether the status is all that the command had to say, as with {@code -test}. */
    public boolean silent() {
      return silent;
    }
  }

  public static void run(List<String> arguments, boolean embedded) throws Exception {
    if (arguments.contains("-setrep") && embedded) {
      // Hadoop would report success. A course's script may go on, though.
      System.out.println(
          "The embedded engine keeps one copy of a file, so -setrep does nothing. For replicas, run %cluster start first.");
      return;
    }

    FileCommands shell = new FileCommands();
    Configuration conf = new Configuration();
    List<String> needed = embedded ? Transfers.withoutThoseInPlace(arguments, conf) : arguments;
    if (needed.isEmpty() && !arguments.isEmpty()) {
      return;
    }
    refuseCopyIntoItself(needed, embedded);
    if (!embedded) {
      conf.setBoolean(HdfsGuard.SKIP_TRASH, arguments.contains("-skipTrash"));
      // A shared client keeps the settings of its first user, such as -D dfs.replication.
      conf.setBoolean("fs.hdfs.impl.disable.cache", true);
    }
    int status = ToolRunner.run(conf, shell, needed.toArray(String[]::new));
    String complaints = shell.complaints.toString(UTF_8);
    if (status == 0) {
      System.err.print(complaints);
    } else if (complaints.isBlank()) {
      throw new Failure(
          "hadoop fs " + String.join(" ", arguments) + " ended with status " + status + ".", true);
    } else {
      throw new Failure(complaints.strip() + (embedded ? hint(arguments) : ""), false);
    }
  }

  /** Hadoop sees this by the names alone, and through a link would copy until the disk is full. */
  private static void refuseCopyIntoItself(List<String> words, boolean embedded)
      throws IOException {
    if (embedded
        && words.stream().anyMatch(word -> word.matches("-(cp|put|get|copy(From|To)Local)"))) {
      Configuration conf = new Configuration();
      Path target = Places.parse(words.get(words.size() - 1), conf);
      for (String word : words.subList(0, words.size() - 1)) {
        for (Input source : word.startsWith("-") ? List.<Input>of() : Globs.find(word, conf)) {
          java.nio.file.Path from = Links.resolve(Places.local(source.path()));
          if (Files.isDirectory(from) && Links.resolve(Places.local(target)).startsWith(from)) {
            throw new UserError(
                source.label() + " cannot be copied into itself. Name another target.");
          }
        }
      }
    }
  }

  private static String hint(List<String> arguments) {
    return arguments.stream().anyMatch(path -> path.startsWith("/"))
        ? "\nOn the embedded engine /x is a file of this machine. Write hdfs:///x for a folder beside"
            + " the notebook, or start a real HDFS with %cluster start."
        : "";
  }

  @Override
  protected void registerCommands(CommandFactory standard) {
    standard.registerCommands(FsCommand.class);
    commandFactory =
        new CommandFactory(getConf()) {
          @Override
          public @Nullable Command getInstance(String name, Configuration conf) {
            Command command = standard.getInstance(name, conf);
            if (command != null) {
              command.err = new PrintStream(complaints, true, UTF_8);
            }
            return command;
          }

          @Override
          public String[] getNames() {
            return standard.getNames();
          }
        };
  }
}
