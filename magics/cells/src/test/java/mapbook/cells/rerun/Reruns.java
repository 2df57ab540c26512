package mapbook.cells.rerun;

/** Programs to run again, on either engine. */
public final class Reruns {
  static final String WORDS =
      """
      class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
        protected void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
          for (String word : line.toString().split("\\\\s")) out.write(new Text(word), new IntWritable(1));
        }
      }
      class Sum extends IntSumReducer<Text> {}
      """;

  static final String COUNTING =
      "--- reducer\n#!/bin/sh\nuniq -c | awk '{ print $2 \"\\t\" $1 }'\n";

  /**
   * Counts the words of one.txt, and gives ten times each count plus the largest. It deletes and
   * renames outputs, and passes the largest count to its second job's tasks in a file. They pass
   * the last word back in another.
   */
  public static final String CHAIN =
      driver(
              """
              files.delete(new Path("stage"), true);
              files.delete(new Path("out"), true);
              count("tmp", "one.txt");
              files.rename(new Path("tmp"), new Path("stage"));
              String top = new Scanner(files.open(new Path("stage/part-r-00000"))).nextLine().split("\\t")[1];
              try (OutputStream side = files.create(new Path("largest.txt"))) { side.write(top.getBytes()); }
              Job job = Job.getInstance();
              job.setMapperClass(Scale.class);
              job.setNumReduceTasks(0);
              FileInputFormat.addInputPath(job, new Path("stage/part-*"));
              FileOutputFormat.setOutputPath(job, new Path("out"));
              job.waitForCompletion(true);
              files.delete(new Path("stage"), true);
              System.out.println("last " + new Scanner(files.open(new Path("last.txt"))).next());
              System.exit(0);
              """)
          + """
          class Scale extends Mapper<LongWritable, Text, Text, IntWritable> {
            protected void map(LongWritable at, Text line, Context out) throws IOException, InterruptedException {
              int top = new Scanner(FileSystem.get(out.getConfiguration()).open(new Path("largest.txt"))).nextInt();
              String[] pair = line.toString().split("\\t");
              out.write(new Text(pair[0]), new IntWritable(10 * Integer.parseInt(pair[1]) + top));
              try (OutputStream last = FileSystem.get(out.getConfiguration()).create(new Path("last.txt"))) { last.write(pair[0].getBytes()); }
            }
          }
          """;

  /** Keeps two programs in step. */
  public static final java.util.concurrent.CyclicBarrier MEETING =
      new java.util.concurrent.CyclicBarrier(2);

  private Reruns() {}

  /**
   * A program whose main has these statements, with {@code files} and {@code count(output, inputs)}
   * at hand.
   */
  static String driver(String statements) {
    return WORDS
        + """
        class Driver {
          static void count(String output, String... inputs) throws Exception {
            Job job = Job.getInstance();
            job.setMapperClass(Words.class);
            job.setReducerClass(Sum.class);
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(IntWritable.class);
            for (String input : inputs) FileInputFormat.addInputPath(job, new Path(input));
            FileOutputFormat.setOutputPath(job, new Path(output));
            job.waitForCompletion(true);
          }
          public static void main(String[] args) throws Exception {
            FileSystem files = FileSystem.get(new Configuration());
            %s
          }
        }
        """
            .formatted(statements);
  }
}
