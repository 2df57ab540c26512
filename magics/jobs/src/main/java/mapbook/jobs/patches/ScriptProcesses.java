package mapbook.jobs.patches;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import mapbook.usercode.bytecode.ClassPatch;
import mapbook.usercode.scope.Processes;
import mapbook.usercode.scope.Scope;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/**
 * What Hadoop Streaming's {@code PipeMapRed} calls to start a script. By itself it would look for
 * the script in the notebook's folder, run it there, and lose track of it after a kill.
 */
public final class ScriptProcesses {
  /** Starts the scripts of the task attempt in whose {@link Scope} it is. */
  public interface Launcher {
    Process start(ProcessBuilder script) throws IOException;

    InputStream stderr(Process script);

    OutputStream stdin(Process script);

    /** Takes a line of standard error that is no counter and no status. */
    void print(String line);
  }

  private ScriptProcesses() {}

  /** Keeps Streaming from resolving the command, and from making a user's file executable. */
  public static boolean isAbsolute(File command) {
    return command.isAbsolute() || Scope.find(Launcher.class).isPresent();
  }

  /**
   * Streaming would run {@code env} once and keep what it printed. A script inherits the kernel's
   * anyway.
   */
  static boolean startEmpty(MethodNode constructor) {
    ClassPatch.clear(constructor).visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(
        Opcodes.INVOKESPECIAL, "java/util/Properties", "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    return true;
  }

  public static Process start(ProcessBuilder script) throws IOException {
    Optional<Launcher> launcher = Scope.find(Launcher.class);
    return launcher.isPresent() ? launcher.get().start(script) : Processes.start(script);
  }

  public static OutputStream getOutputStream(Process script) {
    return Scope.find(Launcher.class)
        .map(own -> own.stdin(script))
        .orElseGet(script::getOutputStream);
  }

  public static void println(PrintStream stderr, String line) {
    Scope.find(Launcher.class).ifPresentOrElse(own -> own.print(line), () -> stderr.println(line));
  }

  public static InputStream getErrorStream(Process script) {
    return Scope.find(Launcher.class)
        .map(own -> own.stderr(script))
        .orElseGet(script::getErrorStream);
  }
}
