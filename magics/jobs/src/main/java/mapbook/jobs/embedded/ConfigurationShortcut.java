package mapbook.jobs.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobPriority;
import org.apache.hadoop.mapreduce.JobACL;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Hands an embedded job its configuration in memory. Hadoop writes it as XML twice and parses its
 * defaults four times per job, which is most of a small job's time, and has no plug point for that.
 * So three of its classes are loaded with those calls pointed here.
 */
public final class ConfigurationShortcut {
  private static final String SELF = Type.getInternalName(ConfigurationShortcut.class);
  private static final String CONF = Type.getDescriptor(Configuration.class);
  private static final String PATH = Type.getDescriptor(Path.class);
  private static final ThreadLocal<Configuration> WRITTEN = new ThreadLocal<>();

  private static @Nullable FileContext localFiles;

  private ConfigurationShortcut() {}

  /** Must come before Hadoop submits its first job. */
  public static void install() {
    define(JobPriority.class, "LocalJobRunner$Job");
    define(JobPriority.class, "LocalDistributedCacheManager");
    define(JobACL.class, "JobSubmitter");
  }

  /** In place of {@code conf.writeXml(out)}. */
  public static void write(Configuration conf, OutputStream out) throws IOException {
    if (conf.get(EmbeddedEngine.JOB_FOLDER) == null) {
      conf.writeXml(out);
    } else {
      WRITTEN.set(conf);
      out.write("<configuration/>".getBytes(UTF_8));
    }
  }

  /** What {@code new JobConf(file)} would hold. */
  public static Configuration read(Path file) {
    Configuration written = WRITTEN.get();
    WRITTEN.remove();
    if (written == null) {
      return new JobConf(file);
    }
    JobConf conf = new JobConf(written);
    conf.setClassLoader(Thread.currentThread().getContextClassLoader());
    for (Map.Entry<String, String> setting : written) {
      // An empty value does not survive XML, and programs have come to rely on that.
      if (setting.getValue().isEmpty()) {
        conf.unset(setting.getKey());
      }
    }
    return conf;
  }

  /** In place of {@code FileContext.getLocalFSFileContext()}. */
  public static synchronized FileContext localFiles() throws UnsupportedFileSystemException {
    if (localFiles == null) {
      Configuration conf = new Configuration();
      conf.setClassLoader(ConfigurationShortcut.class.getClassLoader());
      localFiles = FileContext.getLocalFSFileContext(conf);
    }
    return localFiles;
  }

  private static void define(Class<?> neighbour, String name) {
    HadoopClasses.define(
        neighbour, name, (method, code) -> new Calls(ManyMaps.searchingBackwards(code)));
  }

  private static final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      if (name.equals("writeXml")) {
        callHere("write", "(" + CONF + "Ljava/io/OutputStream;)V");
      } else if (name.equals("getLocalFSFileContext")) {
        callHere("localFiles", descriptor);
      } else if (owner.endsWith("/JobConf")
          && name.equals("<init>")
          && descriptor.equals("(" + PATH + ")V")) {
        callHere("read", "(" + PATH + ")" + CONF);
        super.visitMethodInsn(opcode, owner, name, "(" + CONF + ")V", false);
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
      }
    }

    private void callHere(String name, String descriptor) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, name, descriptor, false);
    }
  }
}
