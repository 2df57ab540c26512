package mapbook.sql.query;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import mapbook.api.UserError;
import mapbook.jobs.run.Run;
import mapbook.sql.parse.Catalog;
import mapbook.sql.parse.InvalidQuery;
import mapbook.sql.parse.Parsed;
import mapbook.sql.plan.Limits;
import mapbook.sql.plan.Planner;
import mapbook.sql.plan.Samples;
import mapbook.sql.plan.Size;
import mapbook.sql.plan.Stage;
import mapbook.sql.plan.StageRunner;
import mapbook.sql.rewrite.Optimizer;
import mapbook.tasks.sql.expr.QueryFailure;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.text.TaskMemory;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/** A query that has been checked against its tables, and can be drawn or run as Hadoop jobs. */
public final class Query {
  /** The setting for how much of a task's memory the small sides of joins may take. */
  public static final String BROADCAST = "mapbook.sql.broadcast.bytes";

  private static final long MOST_BROADCAST = 128 << 20;

  private final RelNode rel;
  private final List<String> names;

  private Query(RelNode rel, List<String> names) {
    this.rel = rel;
    this.names = names;
  }

  /** Throws {@link InvalidQuery}. */
  public static Query of(String text, Catalog catalog) {
    return refusing(
        () -> {
          Parsed parsed = Parsed.of(text, catalog);
          return new Query(Optimizer.optimize(parsed), parsed.names());
        });
  }

  /** The jobs, as far as the sizes of tables foretell them. */
  public List<Stage> explain(Run run, boolean textbook) {
    Configuration conf = settings(run);
    return explain(limits(run, conf, textbook), new Samples(conf));
  }

  private List<Stage> explain(Limits limits, Samples samples) {
    StageRunner none =
        new StageRunner() {
          @Override
          public void start(Stage stage, boolean last) {}

          @Override
          public Optional<Size> size(Stage stage) {
            return Optional.empty();
          }

          @Override
          public Optional<StoredTable> table(Stage.Read read) {
            return Optional.empty();
          }
        };
    return refusing(() -> Planner.plan(rel, names, none, limits, samples));
  }

  /** Runs the jobs, and gives the last one's output. */
  public StoredTable run(Run run, boolean textbook) throws Exception {
    Configuration conf = settings(run);
    Limits limits = limits(run, conf, textbook);
    Samples samples = new Samples(conf);
    // Whatever is to be refused is refused before any job starts.
    explain(limits, samples);
    try (HadoopStages jobs = new HadoopStages(run, textbook)) {
      List<Stage> stages = Planner.plan(rel, names, jobs, limits, samples);
      return jobs.output(stages.get(stages.size() - 1));
    } catch (HadoopStages.Stopped e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  private static Configuration settings(Run run) {
    Configuration conf = Run.configuration();
    run.options().settings().forEach(conf::set);
    return conf;
  }

  private static Limits limits(Run run, Configuration conf, boolean textbook) {
    Integer reducers = run.options().reducers();
    if (reducers != null && reducers == 0) {
      throw new UserError(
          "A query decides which of its jobs need reducers. Leave out --reducers 0.");
    }
    boolean embedded = run.engine().embedded();
    JobConf job = new JobConf(conf);
    long memory =
        embedded
            ? TaskMemory.share(conf)
            : (long)
                    Math.min(
                        job.getMemoryRequired(TaskType.MAP), job.getMemoryRequired(TaskType.REDUCE))
                << 19;
    return new Limits(
        conf.getLong(BROADCAST, Math.min(MOST_BROADCAST, memory / 4)),
        embedded ? Runtime.getRuntime().availableProcessors() : 0,
        reducers != null
            ? reducers
            : Integer.parseInt(run.options().settings().getOrDefault(MRJobConfig.NUM_REDUCES, "0")),
        textbook);
  }

  private static <T> T refusing(Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidQuery | UserError e) {
      throw e;
    } catch (QueryFailure e) {
      throw new InvalidQuery(String.valueOf(e.getMessage()), -1, -1);
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      Throwable cause = com.google.common.base.Throwables.getRootCause(e);
      String reason =
          String.valueOf(cause.getMessage() == null ? cause : cause.getMessage())
              .lines()
              .findFirst()
              .orElse("");
      InvalidQuery refusal =
          new InvalidQuery(
              "Mapbook cannot plan this query ("
                  + reason
                  + "). Try it in smaller steps, each with --as NAME.",
              -1,
              -1);
      refusal.initCause(e);
      throw refusal;
    }
  }
}
