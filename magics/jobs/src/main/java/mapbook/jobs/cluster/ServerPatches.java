package mapbook.jobs.cluster;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import mapbook.minicluster.OwnerOnly;
import mapbook.usercode.bytecode.ClassGraph;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes changed copies of a few server classes, for the front of the one-machine cluster's class
 * path. No setting does what these changes do. A class that no longer needs its change is an error,
 * so an upgrade cannot undo one in silence.
 */
final class ServerPatches {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String GUICE_FILTER = "com/google/inject/servlet/GuiceFilter";

  private static final Map<String, Patch> PATCHES =
      Map.ofEntries(
          Map.entry("org/apache/hadoop/mapred/ShuffleHandler", ServerPatches::listenOnLoopback),
          Map.entry(
              "org/apache/hadoop/mapred/TaskAttemptListenerImpl", ServerPatches::listenOnLoopback),
          Map.entry(
              "org/apache/hadoop/mapreduce/v2/app/client/MRClientService",
              ServerPatches::listenOnLoopback),
          Map.entry(
              "org/apache/hadoop/yarn/webapp/WebApps$Builder", ServerPatches::listenOnLoopback),
          Map.entry("org/apache/hadoop/ipc/Server$Listener", ServerPatches::acceptOwnerOnly),
          Map.entry("org/apache/hadoop/hdfs/net/TcpPeerServer", ServerPatches::acceptOwnerOnly),
          Map.entry("org/eclipse/jetty/server/ServerConnector", ServerPatches::acceptOwnerOnly),
          Map.entry("org/eclipse/jetty/io/SelectorManager", ServerPatches::acceptOwnerOnly),
          Map.entry(
              "io/netty/channel/socket/nio/NioServerSocketChannel", ServerPatches::acceptOwnerOnly),
          Map.entry(GUICE_FILTER, ServerPatches::keepOwnPages),
          Map.entry(
              "org/apache/hadoop/hdfs/server/datanode/DataNode$DataTransfer",
              ServerPatches::waitToBeLetIn));

  private interface Patch {
    /** Returns whether it changed the instruction. */
    boolean apply(MethodNode method, AbstractInsnNode instruction);
  }

  private ServerPatches() {}

  static void write(List<Path> hadoop, Path jar) throws IOException {
    URL[] urls = new URL[hadoop.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = hadoop.get(i).toUri().toURL();
    }
    try (URLClassLoader originals = new URLClassLoader(urls, null);
        JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, Patch> patch : new TreeMap<>(PATCHES).entrySet()) {
        // The same bytes at each start, so that the class archive still fits.
        JarEntry entry = new JarEntry(patch.getKey() + ".class");
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        out.putNextEntry(entry);
        out.write(
            rewrite(
                ClassGraph.read(ClassGraph.find(originals, patch.getKey()).orElseThrow()),
                patch.getValue()));
      }
    }
  }

  /** The shuffle service and an application master's three servers listen on all interfaces. */
  private static boolean listenOnLoopback(MethodNode method, AbstractInsnNode instruction) {
    if (instruction instanceof LdcInsnNode constant && "0.0.0.0".equals(constant.cst)) {
      constant.cst = LOOPBACK;
      return true;
    }
    if (instruction instanceof MethodInsnNode call
        && call.owner.equals("java/net/InetSocketAddress")
        && call.desc.equals("(I)V")) {
      method.instructions.insertBefore(call, new LdcInsnNode(LOOPBACK));
      method.instructions.insertBefore(call, new InsnNode(Opcodes.SWAP));
      call.desc = "(Ljava/lang/String;I)V";
      return true;
    }
    return false;
  }

  /**
   * RPC, HDFS's data transfer, Jetty (web pages) and Netty (the shuffle, and WebHDFS on DataNodes)
   * each take their connections in one or two places. Netty does so through a static helper.
   */
  private static boolean acceptOwnerOnly(MethodNode method, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call
        && call.name.equals("accept")
        && call.desc.matches(".*\\)Ljava/.*/Socket(Channel)?;")) {
      ClassGraph.redirect(call, OwnerOnly.class);
      return true;
    }
    return false;
  }

  private static boolean waitToBeLetIn(MethodNode method, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call
        && call.owner.endsWith("/NetUtils")
        && call.name.equals("connect")) {
      ClassGraph.redirect(call, OwnerOnly.class);
      return true;
    }
    return false;
  }

  /**
   * Guice keeps a daemon's web pages in a static field, so all daemons of a JVM would serve those
   * of the last. With this each filter keeps the pages that were there when it was made.
   */
  private static boolean keepOwnPages(MethodNode method, AbstractInsnNode instruction) {
    if (method.name.equals("<init>") && instruction.getOpcode() == Opcodes.ACONST_NULL) {
      String type = "Lcom/google/inject/servlet/FilterPipeline;";
      method.instructions.set(
          instruction, new FieldInsnNode(Opcodes.GETSTATIC, GUICE_FILTER, "pipeline", type));
      return true;
    }
    return false;
  }

  private static byte[] rewrite(ClassNode type, Patch patch) {
    boolean changed = false;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        changed |= patch.apply(method, instruction);
      }
    }
    if (!changed) {
      throw new IllegalStateException("The patch for " + type.name + " no longer fits");
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
