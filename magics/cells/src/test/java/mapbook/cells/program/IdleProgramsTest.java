package mapbook.cells.program;

import static org.assertj.core.api.Assertions.assertThat;

import mapbook.cells.TestNotebook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class IdleProgramsTest {
  @RegisterExtension static final TestNotebook NOTEBOOK = new TestNotebook();

  private static String program(String statements) {
    return "class Count { public static void main(String[] args) throws Exception { "
        + statements
        + " } }";
  }

  @Test
  void aMainThatNeverSubmitsItsJobIsToldHow() {
    String idle = program("Job job = Job.getInstance(); // job.submit();\n");
    assertThat(NOTEBOOK.cell("%%mapreduce\n" + idle).text())
        .contains("without submitting", "job.waitForCompletion(true)");
    assertThat(NOTEBOOK.failing("%%mapreduce --as r\n" + idle, "No job ran").text())
        .contains("job.waitForCompletion(true)");
    assertThat(NOTEBOOK.cell("%%mapreduce\n" + program("JobConf conf = new JobConf();")).text())
        .contains("JobClient.runJob");
    assertThat(
            NOTEBOOK
                .cell("%%mapreduce\n" + program("if (args.length > 0) Job.getInstance().submit();"))
                .text())
        .contains("Check its arguments");
    assertThat(NOTEBOOK.cell("%%mapreduce\n" + program("System.out.print(1);")).outputs())
        .isEmpty();
  }
}
