package mapbook.tasks.files;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/**
 * Lets a task that runs inside its master commit without asking. The master's first answer is
 * mostly "not yet", after which the task sleeps for a second; and such a task has no rival, since
 * an uber job neither speculates nor tries again.
 */
public final class UberCommitters extends PathOutputCommitterFactory {
  @Override
  public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext task)
      throws IOException {
    return new FileOutputCommitter(output, task) {
      @Override
      public boolean needsTaskCommit(TaskAttemptContext done) throws IOException {
        boolean needed = super.needsTaskCommit(done);
        if (needed && done.getConfiguration().getBoolean("mapreduce.task.uberized", false)) {
          commitTask(done);
          return false;
        }
        return needed;
      }
    };
  }
}
