package mapbook.kernel.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import mapbook.kernel.TestKernel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The cases of {@code ResultsTest} that need Java cells, a shell or a process of their own. */
class ResultsInKernelTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  private static final String SLOW =
      """
      public class Slow extends Mapper<LongWritable, Text, Text, IntWritable> {
        public void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
          while (!new java.io.File(line.toString()).exists()) Thread.sleep(10);
          out.write(line, new IntWritable(1));
        }
      }""";

  @Test
  void aQuickJobShowsWhileItsDriverWorksOn() {
    KERNEL.write("one.txt", "one\n");
    String driver =
        """
        %%mapreduce
        class Lingering {
          public static void main(String[] args) throws Exception {
            Job job = Job.getInstance(new Configuration(), "the quick one");
            FileInputFormat.addInputPath(job, new Path("one.txt"));
            job.setOutputFormatClass(org.apache.hadoop.mapreduce.lib.output.NullOutputFormat.class);
            job.waitForCompletion(false);
            Thread.sleep(PAUSE);
          }
        }""";
    // Only a warm kernel ends a job before its first update is due.
    KERNEL.cell(driver.replace("PAUSE", "0"));

    KERNEL.interrupted(driver.replace("PAUSE", "Long.MAX_VALUE"), "the quick one");
  }

  @Test
  void aResultChainsJobsAndNamesAnUnknownCounter() {
    KERNEL.cell("%%wordcount --as first\na a b");
    KERNEL.cell("%grep '\\t2$' {first} --by line --as second");

    assertThat(KERNEL.rows("second"))
        .singleElement()
        .satisfies(row -> assertThat(row).endsWith("a\t2"));
    KERNEL.failing("first.counter(\"MAP_INPUT_RECORD\")", "no counter MAP_INPUT_RECORD");
    KERNEL.failing("%%wordcount --as class\na", "--as");
  }

  @Test
  void killEndsABackgroundJob() {
    KERNEL.write("shut.txt", "never\n");
    KERNEL.cell("%%mapreduce --input shut.txt --background --output half --as doomed\n" + SLOW);

    assertThat(KERNEL.cell("%kill doomed").printed()).contains("killed");
    KERNEL.failing("doomed.table()", "killed");
    assertThat(KERNEL.folder().resolve("half")).doesNotExist();
    KERNEL.failing("%kill", "No job is running");
  }
}
