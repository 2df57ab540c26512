package mapbook.jobs.streaming;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import mapbook.api.UserError;
import mapbook.jobs.model.Defaults;
import mapbook.jobs.run.Run;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.WriterAppender;
import org.jspecify.annotations.Nullable;

/** Hadoop Streaming, with its own flags read by its own parser. */
public final class Streaming {
  private static final Set<String> GENERIC =
      Set.of("-D", "-files", "-libjars", "-archives", "-conf", "-fs", "-jt");

  /** A dash for a hyphen, or a curly quote that opens a value. */
  private static final Pattern TYPESET = Pattern.compile("^[–—]\\w|(^|=)[“”‘’].");

  private Streaming() {}

  /** The job that these flags describe; empty if they only asked for help. */
  public static Optional<JobConf> parse(List<String> flags) throws Exception {
    flags.forEach(Streaming::requireUntypeset);
    Thread thread = Thread.currentThread();
    ClassLoader loader = thread.getContextClassLoader();
    Configuration conf = new Configuration();
    try {
      String[] rest = new GenericOptionsParser(conf, genericFirst(flags)).getRemainingArgs();
      return new Parser(conf).parse(rest);
    } catch (FileNotFoundException e) {
      throw new UserError(e.getMessage() + ", so it cannot be shipped with the job.", e);
    } finally {
      // -libjars replaces it.
      thread.setContextClassLoader(loader);
    }
  }

  /** Hadoop would take a curly quote for part of a separator or an option, and say nothing. */
  private static void requireUntypeset(String flag) {
    if (TYPESET.matcher(flag).find()) {
      throw new UserError(
          "Web pages and slides curl quotes and lengthen hyphens. Retype them as \", ' and - in: "
              + flag);
    }
  }

  /** Hadoop wants these before the others, and says only "Unrecognized option" if they are not. */
  private static String[] genericFirst(List<String> flags) {
    List<String> generic = new ArrayList<>();
    List<String> own = new ArrayList<>();
    for (int i = 0; i < flags.size(); i++) {
      String flag = flags.get(i);
      if (GENERIC.contains(flag) && i + 1 < flags.size()) {
        String value = flags.get(++i);
        // Hadoop reads these as URIs.
        generic.addAll(
            List.of(
                flag,
                flag.matches("-files|-libjars|-archives")
                    ? ShippedScripts.escaped(value.replace(File.separatorChar, '/'))
                    : value));
      } else {
        (flag.matches("-D\\S+=.*") ? generic : own).add(flag.matches("-h|--help") ? "-help" : flag);
      }
    }
    generic.addAll(own);
    return generic.toArray(String[]::new);
  }

  public static void submit(JobConf job, Run run, ScriptLines lines)
      throws IOException, URISyntaxException {
    if (job.getJobName().isEmpty()) {
      job.setJobName("streaming");
    }
    Defaults.askForOneMap(job);
    Map<String, Script> scripts = ShippedScripts.ship(job, run, run.engine().embedded());
    run.setup().explainWith(failure -> ScriptFailure.explain(failure, scripts, lines));
    // Shipped as a library, it is uploaded to a cluster once and never copied here.
    job.unset("mapreduce.job.jar");
    run.ship(jar());
    try (JobClient client = new JobClient(job)) {
      client.submitJob(job);
    }
  }

  /** Hadoop Streaming's own jar. */
  public static Path jar() {
    return Path.of(
        URI.create(StreamJob.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Stops before Hadoop would pack a jar, unpack it over the user's files and submit. */
  private static final class Parser extends StreamJob {
    private final StringWriter complaints = new StringWriter();
    private @Nullable JobConf parsed;

    Parser(Configuration conf) {
      setConf(conf);
    }

    Optional<JobConf> parse(String[] flags) throws Exception {
      // What is wrong with a flag is only logged.
      WriterAppender listener = new WriterAppender(new PatternLayout("%m"), complaints);
      listener.setThreshold(Level.ERROR);
      Logger log = Logger.getLogger(StreamJob.class);
      log.addAppender(listener);
      try {
        if (run(flags) != 0) {
          fail(
              packageFiles_.stream()
                  .filter(file -> !Files.isReadable(Path.of(file)))
                  .map(file -> "-file " + file + " does not exist or cannot be read")
                  .findFirst()
                  .orElse("a flag has a malformed value"));
        }
      } finally {
        log.removeAppender(listener);
      }
      return Optional.ofNullable(parsed);
    }

    @Override
    protected void init() {}

    @Override
    public void exitUsage(boolean detailed) {
      fail(complaints.toString());
    }

    @Override
    public void fail(String message) {
      throw new UserError(
          "Hadoop Streaming: " + message.strip() + ".\n%mapred streaming -help lists its flags.");
    }

    @Override
    protected @Nullable String packageJobJar() {
      return null;
    }

    @Override
    public int submitAndMonitorJob() {
      parsed = jobConf_;
      return 0;
    }
  }
}
