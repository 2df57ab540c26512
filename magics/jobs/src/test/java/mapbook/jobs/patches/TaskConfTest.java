package mapbook.jobs.patches;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class TaskConfTest {
  /** Of the job, of the defaults, unset, and the same setting by its old and its new name. */
  private static final List<String> NAMES =
      List.of(
          "own.a",
          "own.b",
          "new.a",
          "io.file.buffer.size",
          "mapred.job.name",
          "mapreduce.job.name");

  private static JobConf job() {
    JobConf job = new JobConf();
    job.set("own.a", "1");
    job.set("own.b", "${own.a}-${new.a}");
    return job;
  }

  @Test
  void answersAsAFullCopyAndLeavesOtherTasksAlone() throws IOException {
    JobConf job = job();
    Supplier<JobConf> copies = TaskConf.copiesOf(job);
    Random random = new Random(1);
    for (int task = 0; task < 300; task++) {
      JobConf shared = copies.get();
      JobConf full = new JobConf(job);
      for (int step = 0; step < 6; step++) {
        int kind = random.nextInt(random.nextBoolean() ? 6 : 15);
        String name = NAMES.get(random.nextInt(NAMES.size()));
        assertThat(use(shared, kind, name))
            .as("%d on %s", kind, name)
            .isEqualTo(use(full, kind, name));
      }
      assertThat(all(shared)).isEqualTo(all(full));
    }
  }

  @Test
  void aTaskHasTheJobsSettingsAfterAllHaveBeenReadAgain() {
    JobConf job = job();
    Supplier<JobConf> copies = TaskConf.copiesOf(job);
    JobConf before = copies.get();

    Configuration.reloadExistingConfigurations();

    for (JobConf task : List.of(before, copies.get())) {
      assertThat(task.getPropsWithPrefix("own.")).containsOnlyKeys("a", "b");
      assertThat(all(task)).isEqualTo(all(job));
    }
  }

  private static Object use(JobConf conf, int kind, String name) throws IOException {
    switch (kind) {
      case 0 -> conf.set(name, "set");
      case 1 -> conf.setIfUnset(name, "if unset");
      case 2 -> {
        return conf.getPropsWithPrefix(name.substring(0, 3));
      }
      case 3 -> {
        return Arrays.toString(conf.getPropertySources(name));
      }
      case 6 -> conf.unset(name);
      case 7 -> {
        return conf.size();
      }
      case 8 -> {
        Configuration copy = new Configuration(conf);
        return List.of(all(copy), Arrays.toString(copy.getPropertySources(name)));
      }
      case 9 -> {
        return all(WritableUtils.clone(conf, conf));
      }
      case 10 -> {
        StringWriter xml = new StringWriter();
        conf.writeXml(xml);
        return Arrays.stream(xml.toString().split("<property>", -1))
            .map(each -> each.replaceFirst("(?s)</property>.*", ""))
            .sorted()
            .toList();
      }
      case 11 -> {
        return conf.getValByRegex("own|new");
      }
      case 12 -> conf.clear();
      case 13 -> {
        Configuration more = new Configuration(false);
        more.set(name, "added");
        conf.addResource(more);
      }
      case 14 -> conf.setDeprecatedProperties();
      default -> {
        return conf.onlyKeyExists(name) + conf.getRaw(name);
      }
    }
    return String.valueOf(conf.get(name));
  }

  private static Map<String, String> all(Configuration conf) {
    Map<String, String> all = new TreeMap<>();
    conf.forEach(setting -> all.put(setting.getKey(), setting.getValue()));
    return all;
  }
}
