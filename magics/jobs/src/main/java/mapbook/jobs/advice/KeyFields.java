package mapbook.jobs.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import mapbook.jobs.model.JobSnapshot;
import mapbook.jobs.result.JobOutput;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Whether a streaming job treats several fields as its key, while Hadoop sorts by the first alone.
 */
final class KeyFields {
  private static final int HEAD_BYTES = 1 << 18;
  private static final Pattern FIELD = Pattern.compile("-k\\h*(\\d)");

  private KeyFields() {}

  static Optional<Finding> check(JobSnapshot job, JobOutput output, JobConf conf) {
    Setup setup = new Setup(job.plan().settings());
    if (!setup.streaming()
        || job.plan().reduces() == 0
        || setup.settings().containsKey("stream.num.map.output.key.fields")) {
      return Optional.empty();
    }
    try (InputStream in =
        output.folder().getFileSystem(conf).open(new Path(output.folder(), "part-00000"))) {
      String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
      List<String> lines = head.substring(0, head.lastIndexOf('\n') + 1).lines().toList();
      return byOptions(conf, lines)
          .or(
              () ->
                  setup.settings().containsKey("stream.reduce.streamprocessor")
                      ? byOutput(lines)
                      : Optional.empty());
    } catch (IOException otherFormatOrMoved) {
      return Optional.empty();
    }
  }

  /** Options for a second field of the key, which by default ends at the first tab. */
  private static Optional<Finding> byOptions(JobConf conf, List<String> lines) {
    String options =
        conf.get("mapreduce.partition.keycomparator.options", "")
            + conf.get("mapreduce.partition.keypartitioner.options", "");
    int fields =
        FIELD
            .matcher(options)
            .results()
            .mapToInt(field -> Integer.parseInt(field.group(1)))
            .max()
            .orElse(1);
    boolean tabs =
        conf.get(MRJobConfig.MAP_OUTPUT_KEY_FIELD_SEPARATOR, "\t").equals("\t")
            && conf.get("stream.map.output.field.separator", "\t").equals("\t");
    return fields > 1 && tabs && !lines.isEmpty()
        ? Optional.of(new Finding.UnsortedKeyFields(fields, ""))
        : Optional.empty();
  }

  /**
   * A reducer that adds up runs of equal fields never writes the same twice in a row, but does so
   * apart.
   */
  private static Optional<Finding> byOutput(List<String> lines) {
    Set<String> seen = new HashSet<>();
    String last = "";
    String repeated = "";
    int fields = lines.isEmpty() ? 0 : lines.get(0).split("\t").length - 1;
    for (String line : lines) {
      String key = line.substring(0, Math.max(0, line.lastIndexOf('\t')));
      if (fields < 2
          || line.split("\t").length != fields + 1
          || key.equals(last)
          || !NumbersAsText.isNumber(line.substring(key.length()).strip())) {
        return Optional.empty();
      }
      repeated = !seen.add(key) && repeated.isEmpty() ? key : repeated;
      last = key;
    }
    return repeated.isEmpty()
        ? Optional.empty()
        : Optional.of(new Finding.UnsortedKeyFields(fields, repeated));
  }
}
