package mapbook.cells.advice;

import static mapbook.cells.view.Figures.bytes;
import static mapbook.cells.view.Figures.count;
import static mapbook.cells.view.Figures.percent;

import java.util.Optional;
import java.util.regex.Pattern;
import mapbook.cells.advice.ProgramText.Line;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.jobs.advice.Finding;
import mapbook.jobs.advice.Setup;
import mapbook.jobs.model.JobSnapshot;
import mapbook.tasks.program.FailedRecord;

/** Puts findings into words, with the fix that suits how the job was written. */
final class Tips {
  private final JobSnapshot job;
  private final Setup setup;
  private final ProgramText source;

  Tips(JobSnapshot job, ProgramText source) {
    this.job = job;
    this.setup = new Setup(job.plan().settings());
    this.source = source;
  }

  Tip on(Finding finding) {
    if (finding instanceof Finding.MissingCombiner missing) {
      return new CombinerTips(job, source).on(missing);
    } else if (finding instanceof Finding.HarmfulCombiner harmful) {
      return new CombinerTips(job, source).on(harmful);
    } else if (finding instanceof Finding.Skew skew) {
      return on(skew);
    } else if (finding instanceof Finding.SmallFiles small) {
      return on(small);
    } else if (finding instanceof Finding.NotUtf8 input) {
      return on(input);
    } else if (finding instanceof Finding.NumbersAsText numbers) {
      return on(numbers);
    }
    if (finding instanceof Finding.UnsortedKeyFields key) {
      return on(key);
    }
    return on((Finding.StaticState) finding);
  }

  private Tip on(Finding.UnsortedKeyFields found) {
    String evidence =
        found.repeated().isEmpty()
            ? "The job's options name field " + found.fields() + " of the key."
            : "The output has " + FailedRecord.quote(found.repeated()) + " more than once.";
    String setting = "-D stream.num.%s.output.key.fields=" + found.fields();
    // A combiner's lines are read as a reducer's are.
    return new Tip(
        Look.WARM,
        "The key ends at the first tab",
        evidence
            + " Hadoop sorts by the key alone, so lines that share their first field reach the reducer in any order.",
        "If the key has " + found.fields() + " fields, add:",
        setting.formatted("map")
            + (setup.combiner().isEmpty() ? "" : " " + setting.formatted("reduce")));
  }

  private static Tip on(Finding.NotUtf8 found) {
    return new Tip(
        Look.WARM,
        "An input is not UTF-8",
        Grid.legible(found.file())
            + " has bytes that UTF-8 does not allow. Hadoop reads all text as UTF-8, so those"
            + " characters are lost unless the mapper decodes the bytes itself.",
        "Save the file as UTF-8, or convert it from its encoding, such as windows-1252 or UTF-16:",
        "!iconv -f windows-1252 -t UTF-8 FILE > NEW_FILE");
  }

  private Tip on(Finding.Skew found) {
    int reducers = job.plan().reduces();
    String evidence =
        "Reducer %d took %s of %s (%s) with %s of the %s; an even share for %d reducers is %s."
            .formatted(
                found.reducer(),
                count(found.records()),
                count(found.allRecords(), "record"),
                percent(found.records(), found.allRecords()),
                count(found.keys()),
                count(found.allKeys(), "key"),
                reducers,
                percent(1, reducers));
    if (found.cause() == Finding.Skew.Cause.FEW_KEYS) {
      Optional<Line> line = source.find("setNumReduceTasks");
      return new Tip(
          Look.WARM,
          "There are more reducers than keys",
          evidence,
          "A key goes to one reducer, so the others stand idle. Use a finer key, or fewer reducers"
              + line.map(at -> " on " + at.place() + ":").orElse(":"),
          line.map(at -> at.receiver() + ".setNumReduceTasks(" + found.allKeys() + ");")
              .orElse("--reducers " + found.allKeys()));
    }
    if (found.cause() == Finding.Skew.Cause.HOT_KEY) {
      String named =
          found.hotRecords() == 0
              ? " --trace names each reducer's largest key."
              : " The key \"%s\" alone has %s."
                  .formatted(Grid.legible(found.hotKey()), count(found.hotRecords()));
      String fix =
          "More reducers will not help, since a key goes to just one. Combine its values, drop it, or"
              + " spread it with a suffix (key#0 to key#9) and merge those in a second job";
      Optional<Line> emits =
          source
              .declaration(Setup.simple(setup.mapper()))
              .flatMap(at -> at.next("\\.(write|collect)\\("));
      return pointing("A hot key overloads one reducer", evidence + named, fix, emits);
    }
    String own = Setup.simple(setup.partitioner());
    boolean hashes = own.isEmpty() || own.equals("HashPartitioner");
    String fix =
        hashes
            ? "The keys' hash codes fall unevenly. Try a prime number of reducers, or a Partitioner"
            : "Let " + own + " divide the keys more evenly";
    Optional<Line> line =
        source.find(hashes ? "setNumReduceTasks" : "int\\s+getPartition|setPartitionerClass");
    return pointing("The reducers' load is skewed", evidence, fix, line);
  }

  private Tip on(Finding.SmallFiles found) {
    String headline = "Many small files";
    String evidence =
        "Each of %s, of %s on average, had a map task of its own. On a cluster, starting a task takes seconds."
            .formatted(count(found.files(), "file"), bytes(found.bytes() / found.files()));
    if (setup.streaming()) {
      return new Tip(
          Look.ACCENT, headline, evidence, "Join them into a few large files first.", "");
    }
    String lead = "Unless the mapper needs its file's name, let one task read many files. ";
    String library = setup.newApi() ? "mapreduce.lib.input" : "mapred.lib";
    String format = "org.apache.hadoop." + library + ".CombineTextInputFormat";
    String method = setup.newApi() ? "setInputFormatClass" : "setInputFormat";
    Optional<Line> mapper = source.setting("setMapperClass", Setup.simple(setup.mapper()));
    String place =
        source
            .find(method + "\\(")
            .map(at -> "Replace " + at.place() + " with:")
            .or(() -> mapper.map(at -> "After " + at.place() + ", add:"))
            .orElse("In a main method, set:");
    String name = mapper.map(Line::receiver).orElse("job");
    String limit =
        setup.newApi()
            ? "FileInputFormat.setMaxInputSplitSize(" + name + ", 128 << 20);"
            : name + ".setLong(\"mapreduce.input.fileinputformat.split.maxsize\", 128 << 20);";
    String code = name + "." + method + "(" + format + ".class);\n" + limit;
    return new Tip(Look.ACCENT, headline, evidence, lead + place, code);
  }

  private Tip on(Finding.NumbersAsText found) {
    String headline = "Numbers are sorted as text";
    String evidence =
        "The keys are Text, so in the output's files %s comes before %s."
            .formatted(Grid.legible(found.first()), Grid.legible(found.second()));
    if (setup.streaming()) {
      return new Tip(
          Look.WARM,
          headline,
          evidence,
          "If their order matters, add the options:",
          "-D mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator"
              + " -D mapreduce.partition.keycomparator.options=-n");
    }
    String type = found.whole() ? "LongWritable" : "DoubleWritable";
    String fix = "If their order matters, let the mapper emit " + type + " keys";
    return pointing(headline, evidence, fix, source.declaration(Setup.simple(setup.mapper())));
  }

  private Tip on(Finding.StaticState found) {
    String field = found.field().substring(found.field().lastIndexOf('.') + 1);
    String who =
        switch (found.route()) {
          case DRIVER_TO_TASKS -> "The driver sets the static %s, and tasks read it.";
          case TASKS_TO_DRIVER -> "Tasks change the static %s, and the driver uses it.";
          case MAPPERS_TO_REDUCERS -> "Mappers change the static %s, and reducers read it.";
        };
    String evidence =
        who.formatted(found.field())
            + " On a cluster each task is a process of its own, so the change does not arrive.";
    String fix =
        switch (found.route()) {
          case DRIVER_TO_TASKS ->
              "Pass it with conf.set(\""
                  + field
                  + "\", …) before the Job is made, and read it in setup()";
          case TASKS_TO_DRIVER ->
              "Count with context.getCounter(group, name).increment(1), or write it as output";
          case MAPPERS_TO_REDUCERS ->
              "Emit it under a key that sorts first, or pass a counter's value to a second job";
        };
    Optional<Line> line = source.find("\\bstatic\\b[^(=]*\\b" + Pattern.quote(field) + "\\s*[=;,]");
    return pointing("Static state will differ on a cluster", evidence, fix, line);
  }

  private static Tip pointing(String headline, String evidence, String fix, Optional<Line> line) {
    return new Tip(
        Look.WARM,
        headline,
        evidence,
        fix + line.map(at -> ". See " + at.place() + ":").orElse("."),
        line.map(at -> Grid.legible(at.code())).orElse(""));
  }
}
