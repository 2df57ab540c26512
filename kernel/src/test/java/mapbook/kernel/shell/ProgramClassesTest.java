package mapbook.kernel.shell;

import static org.assertj.core.api.Assertions.assertThat;

import mapbook.kernel.TestKernel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProgramClassesTest {
  @RegisterExtension static final TestKernel KERNEL = new TestKernel();

  private static final String LENGTHS =
      """
      %%mapreduce --input in.txt
      class Lengths extends Mapper<LongWritable, Text, Text, IntWritable> {
        static int length(String line) { return BODY; }
        static Size size(String line) { return new Size(length(line)); }
        protected void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
          out.write(line, new IntWritable(length(line.toString())));
        }
      }
      record Size(int letters) {}
      class Table {}""";

  @Test
  void plainCellsSeeTheLatestVersionOfAProgramsClasses() {
    KERNEL.write("in.txt", "abc\n");
    KERNEL.cell(LENGTHS.replace("BODY", "line.length()"));
    KERNEL.cell("int twice(String line) { return 2 * Lengths.length(line); }");
    KERNEL.cell("var size = Lengths.size(\"ab\");");
    assertThat(KERNEL.value("twice(\"ab\") + \" \" + size.equals(new Size(2))"))
        .isEqualTo("4 true");
    assertThat(KERNEL.value("TaskDriver.of(new Lengths()).lines(\"ab\").run()"))
        .isEqualTo("Lengths emitted (\"ab\", 2)");
    assertThat(KERNEL.value("Table.create(\"Tablesaw's\").name()")).isEqualTo("Tablesaw's");

    KERNEL.cell(LENGTHS.replace("BODY", "6 / line.length()"));
    assertThat(KERNEL.value("twice(\"ab\")")).isEqualTo("6");
    KERNEL.failing("Lengths.length(\"\")", "Line 3 of the cell with Lengths: ArithmeticException");

    KERNEL.failing(LENGTHS.replace("BODY", "line"), "incompatible");
    KERNEL.failing("Lengths.length(\"ab\")", "Line 3 of the cell with Lengths: incompatible");
    KERNEL.failing("twice(\"ab\")", "Lengths");
    KERNEL.cell("class Lengths { static int length(String line) { return 50; } }");
    assertThat(KERNEL.value("twice(\"\")")).isEqualTo("100");
    KERNEL.cell(LENGTHS.replace("BODY", "7"));
    assertThat(KERNEL.value("Lengths.length(\"\") + twice(\"\")")).isEqualTo("21");
  }

  @Test
  void aPlainCellsJobAndALaterProgramMayUseThemToo() {
    KERNEL.write("in.txt", "abc\n");
    KERNEL.cell(
        "%%source\npackage zoo;\npublic class Ant extends TokenCounterMapper { static int legs() { return 6; } }");
    KERNEL.cell(
        """
        import org.apache.hadoop.mapreduce.Job;
        int legs() { return Ant.legs(); }
        class Legs { static int of() { return legs(); } }
        var job = Job.getInstance();
        job.setMapperClass(Ant.class);
        job.setNumReduceTasks(0);
        org.apache.hadoop.mapreduce.lib.input.FileInputFormat.addInputPaths(job, "in.txt");
        org.apache.hadoop.mapreduce.lib.output.FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path("ants"));
        job.waitForCompletion(false);""");
    assertThat(KERNEL.read("ants/part-m-00000")).isEqualTo("abc\t1\n");
    KERNEL.cell("%%junit\nclass LegsTest { @Test void six() { assertEquals(6, Legs.of()); } }");
  }

  @Test
  void aProgramPastedWithoutItsMagicIsToldOfIt() {
    String program =
        "import org.apache.hadoop.mapreduce.Job;\npublic class Pasted { public static void main(String[] args) throws Exception { Job.getInstance(); } }";
    assertThat(KERNEL.cell(program).text())
        .contains("its main has not run", "%%mapreduce -- INPUT OUTPUT");
    assertThat(KERNEL.cell(program + "\nPasted.main(null);").text()).doesNotContain("%%mapreduce");
    KERNEL.failing("assert 1 == 2 : \"never\";", "never");
  }
}
