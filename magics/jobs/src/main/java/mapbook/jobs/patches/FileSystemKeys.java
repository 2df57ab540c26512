package mapbook.jobs.patches;

import java.io.IOException;
import java.net.URI;
import mapbook.usercode.bytecode.ClassGraph;
import org.apache.hadoop.security.UserGroupInformation;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Hadoop keeps its file systems by user, and walks the stack to find the user, which takes as long
 * as to open a file. Local files are the same for all of them.
 */
public final class FileSystemKeys {
  private FileSystemKeys() {}

  /** Has a key's constructor call {@link #getCurrentUser} with its URI. */
  static boolean userByScheme(MethodNode code) {
    for (AbstractInsnNode step : code.instructions) {
      if (step instanceof MethodInsnNode call && call.name.equals("getCurrentUser")) {
        ClassGraph.redirect(call, FileSystemKeys.class);
        code.instructions.insertBefore(call, new VarInsnNode(Opcodes.ALOAD, 1));
        call.desc = call.desc.replace("()", "(Ljava/net/URI;)");
        return true;
      }
    }
    return false;
  }

  public static UserGroupInformation getCurrentUser(URI files) throws IOException {
    return Patches.stockRuns == 0 && "file".equals(files.getScheme())
        ? UserGroupInformation.getLoginUser()
        : UserGroupInformation.getCurrentUser();
  }
}
