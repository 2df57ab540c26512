package mapbook.jobs.embedded;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobPriority;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapreduce.MRConfig;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Lets a local job have a map task for each of very many files. The runner copies the job's
 * configuration for all tasks at its start and keeps the copies to its end, which is over a
 * gigabyte for 10,000. There is no plug point, so it is changed as it loads: a copy lives as long
 * as its task.
 */
public final class ManyMaps {
  private static final String SELF = Type.getInternalName(ManyMaps.class);
  private static final String JOB_CONF = Type.getInternalName(JobConf.class);

  private ManyMaps() {}

  /** Must come before Hadoop submits its first job. */
  public static void install() {
    HadoopClasses.define(
        JobPriority.class,
        "LocalJobRunner$Job$MapTaskRunnable",
        (method, code) -> method.equals("<init>") ? new NoCopy(code) : new CopyOnFirstUse(code));
  }

  /** Makes the runner look for a reporting task among the latest first. Each is listed once. */
  static MethodVisitor searchingBackwards(MethodVisitor code) {
    return new MethodVisitor(Opcodes.ASM9, code) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean onInterface) {
        boolean search = owner.equals("java/util/List") && name.equals("indexOf");
        super.visitMethodInsn(
            opcode, owner, search ? "lastIndexOf" : name, descriptor, onInterface);
      }
    };
  }

  /** Called as a task starts. */
  public static JobConf copy(JobConf job) {
    return new JobConf(job);
  }

  /** In place of {@code output.setConf(task)}. The output outlives its task, in this folder. */
  public static void setConf(MapOutputFile output, Configuration task) {
    JobConf folderOnly = new JobConf(false);
    folderOnly.set(MRConfig.LOCAL_DIR, task.get(MRConfig.LOCAL_DIR));
    output.setConf(folderOnly);
  }

  /** Turns {@code localConf = new JobConf(job)} into {@code localConf = job}. */
  private static final class NoCopy extends MethodVisitor {
    NoCopy(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      if (opcode != Opcodes.NEW) {
        super.visitTypeInsn(opcode, type);
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode != Opcodes.DUP) {
        super.visitInsn(opcode);
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      if (!owner.equals(JOB_CONF)) {
        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
      }
    }
  }

  /** Gives {@code run} a copy of {@code localConf}, in a variable beyond Hadoop's own. */
  private static final class CopyOnFirstUse extends MethodVisitor {
    private static final int COPY = 32;

    private boolean copied;

    CopyOnFirstUse(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      super.visitFieldInsn(opcode, owner, name, descriptor);
      if (!name.equals("localConf")) {
        return;
      }
      if (copied) {
        super.visitInsn(Opcodes.POP);
      } else {
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, SELF, "copy", "(" + descriptor + ")" + descriptor, false);
        super.visitVarInsn(Opcodes.ASTORE, COPY);
        copied = true;
      }
      super.visitVarInsn(Opcodes.ALOAD, COPY);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      if (owner.equals(Type.getInternalName(MapOutputFile.class)) && name.equals("setConf")) {
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, SELF, name, "(L" + owner + ";" + descriptor.substring(1), false);
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
      }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack, COPY + 1);
    }
  }
}
