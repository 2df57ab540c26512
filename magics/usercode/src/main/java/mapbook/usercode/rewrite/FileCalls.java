package mapbook.usercode.rewrite;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import mapbook.tasks.files.LocalPaths;
import mapbook.tasks.files.Overlay;
import mapbook.usercode.bytecode.ClassGraph;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Has a program's calls of {@code java.io} and its like see the {@link Overlay}, as its calls of
 * Hadoop do. The JDK has no hook for that, and the working folder is that of all jobs.
 */
public final class FileCalls {
  private static final Type FILE = Type.getType(File.class);
  private static final Set<Type> PATHS = Set.of(FILE, Type.getType(Path.class));
  private static final Pattern OPENS_BY_NAME =
      Pattern.compile(
          "java/(io/(File(Reader|Writer|InputStream|OutputStream)|Print(Writer|Stream)|RandomAccessFile)|util/Formatter)\\.<init>\\(Ljava/lang/String;.*");
  private static final Pattern TAKES_FILES =
      Pattern.compile(
          "(java/io/(?!File\\.)\\w+|java/util/(Scanner|Formatter)|java/nio/(file/Files|channels/\\w+)|javax/imageio/ImageIO|org/apache/commons/io/\\w+|com/google/common/io/\\w+|org/apache/hadoop/fs/FileUtil)\\..*");
  private static final Pattern OF_FILE =
      Pattern.compile(
          "java/io/File\\.(exists|is(File|Directory)|length|list\\w*|can\\w+|\\w*[lL]astModified|delete\\w*|mkdirs?|renameTo|createNewFile)\\(.*");
  private static final Pattern MAKES_FOLDER =
      Pattern.compile("(?i).*\\.(\\w*mkdirs?|create(Director|Temp)\\w*)");
  private static final Pattern CHANGES =
      Pattern.compile(
          "(?i).*(write|output|print|formatter|randomaccess|channel|sink|delete|clean|move|copy|rename|replace|create|touch|append|unzip|untar|\\.set).*");

  private FileCalls() {}

  public static byte[] weave(byte[] bytecode) {
    ClassNode node = ClassGraph.read(bytecode);
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode step : method.instructions.toArray()) {
        if (step instanceof MethodInsnNode call) {
          method.instructions.insertBefore(call, placing(call, method.maxLocals));
        } else if (step instanceof InvokeDynamicInsnNode lambda
            && lambda.bsmArgs.length > 1
            && lambda.bsmArgs[1] instanceof Handle target
            && (target.getOwner() + "." + target.getName() + target.getDesc())
                .matches(
                    "java/(io/File|nio/file/Files)\\.delete\\w*\\((Ljava/nio/file/Path;)?\\).")) {
          // The usual way to delete a tree is to pass one of these to forEach.
          String descriptor =
              target.getDesc().startsWith("()")
                  ? "(" + FILE + target.getDesc().substring(1)
                  : target.getDesc();
          lambda.bsmArgs[1] =
              new Handle(
                  Opcodes.H_INVOKESTATIC,
                  Type.getInternalName(FileCalls.class),
                  target.getName(),
                  descriptor,
                  false);
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return writer.toByteArray();
  }

  /**
   * Takes a call's arguments off the stack, and puts them back with each path in its true place.
   */
  private static InsnList placing(MethodInsnNode call, int firstFreeSlot) {
    String name = call.owner + "." + call.name;
    boolean byName = OPENS_BY_NAME.matcher(name + call.desc).matches();
    boolean ofFile = OF_FILE.matcher(name + call.desc).matches();
    InsnList code = new InsnList();
    if (!byName && !ofFile && !TAKES_FILES.matcher(name).matches()) {
      return code;
    }
    String use =
        MAKES_FOLDER.matcher(name).matches()
            ? "making"
            : CHANGES.matcher(name).matches() ? "writing" : "reading";
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    if (ofFile) {
      types.add(0, FILE);
    }
    for (int i = 0; i < types.size(); i++) {
      Type type = types.get(i);
      code.insert(new VarInsnNode(type.getOpcode(Opcodes.ISTORE), firstFreeSlot + 2 * i));
      code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), firstFreeSlot + 2 * i));
      if (PATHS.contains(type) || (byName && i == 0)) {
        code.add(
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(FileCalls.class),
                use,
                "(Ljava/lang/Object;)Ljava/lang/Object;"));
        code.add(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()));
      }
    }
    return code;
  }

  /** Takes a name, a File or a Path, and gives one of the same. */
  public static Object reading(Object file) throws IOException {
    return placed(file, false);
  }

  public static Object writing(Object file) throws IOException {
    return placed(file, true);
  }

  /** A folder that exists needs no copy to be made again. */
  public static Object making(Object folder) throws IOException {
    return placed(folder, !new File(reading(folder).toString()).isDirectory());
  }

  public static boolean delete(File file) throws IOException {
    return ((File) writing(file)).delete();
  }

  public static void deleteOnExit(File file) throws IOException {
    ((File) writing(file)).deleteOnExit();
  }

  public static void delete(Path file) throws IOException {
    Files.delete((Path) writing(file));
  }

  public static boolean deleteIfExists(Path file) throws IOException {
    return Files.deleteIfExists((Path) writing(file));
  }

  private static Object placed(Object file, boolean writing) throws IOException {
    boolean elsewhere =
        file instanceof Path path && !path.getFileSystem().equals(FileSystems.getDefault());
    if (Overlay.current().isEmpty() || elsewhere || file.toString().startsWith("/dev/")) {
      return file;
    }
    FileSystem files = FileSystem.getLocal(new Configuration()).getRaw();
    var named =
        new org.apache.hadoop.fs.Path(
            "file", null, Path.of(file.toString()).toAbsolutePath().normalize().toString());
    var real = writing ? Overlay.writing(files, named) : Overlay.reading(files, named);
    if (real.equals(named)) {
      return file;
    }
    Path place = LocalPaths.of(real);
    return file instanceof File ? place.toFile() : file instanceof Path ? place : place.toString();
  }
}
