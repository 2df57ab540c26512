package mapbook.kernel.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mapbook.usercode.bytecode.CellClasses;
import mapbook.usercode.bytecode.ClassGraph;
import mapbook.usercode.libraries.LibraryLoader;
import mapbook.usercode.rewrite.Weaving;
import org.objectweb.asm.tree.ClassNode;

/** The one loader of all cells' classes. JShell gives each new version of a class a new name. */
final class CellLoader extends ClassLoader {
  static final Pattern WRAPPER = Pattern.compile(CellClasses.WRAPPER);

  static {
    registerAsParallelCapable();
  }

  private final Map<String, byte[]> bytecode = new ConcurrentHashMap<>();
  private final Map<String, CellLines> lines = new ConcurrentHashMap<>();

  private final Supplier<Weaving> weaving;

  CellLoader(LibraryLoader libraries, Supplier<Weaving> weaving) {
    super(libraries);
    this.weaving = weaving;
    // A test cell that asserts must not pass whatever the answer.
    setDefaultAssertionStatus(true);
  }

  static String wrapperOf(String className) {
    Matcher wrapper = WRAPPER.matcher(className);
    return wrapper.lookingAt() ? wrapper.group() : "";
  }

  void add(String name, ClassNode compiled, CellLines cellLines) {
    addAsItIs(name, ClassGraph.write(cellLines.renumber(compiled)), cellLines);
  }

  void addAsItIs(String name, byte[] compiled, CellLines cellLines) {
    bytecode.put(name, compiled);
    lines.put(wrapperOf(name), cellLines);
  }

  Map<String, byte[]> bytecode() {
    return new HashMap<>(bytecode);
  }

  Optional<CellLines> lines(String className) {
    return Optional.ofNullable(lines.get(wrapperOf(className)));
  }

  /** Drops the value of a snippet that has run, and its bytecode unless some of it may live on. */
  void forgetStatement(String wrapper) throws IllegalAccessException {
    byte[] code = bytecode.get(wrapper);
    if (code != null && !mentions(code, "lambda$") && !mentions(code, "NestMembers")) {
      bytecode.remove(wrapper);
    }
    clearFields(wrapper);
  }

  /** Frees the value of a replaced variable, unless a lambda or an object could still read it. */
  void release(String wrapper) throws IllegalAccessException {
    String internalName = wrapper.replace('.', '/');
    if (bytecode.entrySet().stream()
        .filter(
            other -> !other.getKey().equals(wrapper) && mentions(other.getValue(), internalName))
        .noneMatch(other -> mayLiveOn(other.getKey()))) {
      clearFields(wrapper);
    }
  }

  private void clearFields(String wrapper) throws IllegalAccessException {
    Class<?> loaded = findLoadedClass(wrapper);
    for (Field field : loaded == null ? new Field[0] : loaded.getDeclaredFields()) {
      if (!field.getType().isPrimitive() && !Modifier.isFinal(field.getModifiers())) {
        field.setAccessible(true);
        field.set(null, null);
      }
    }
  }

  /** Initialisers of variables run once; methods, lambdas and classes may run at any time. */
  private boolean mayLiveOn(String name) {
    try {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null
          && (!name.equals(wrapperOf(name)) || loaded.getDeclaredMethods().length > 1);
    } catch (LinkageError e) {
      return true;
    }
  }

  private static boolean mentions(byte[] code, String text) {
    return new String(code, ISO_8859_1).contains(text);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] compiled = bytecode.get(name);
    if (compiled == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      byte[] woven = weaving.get().ofCell(compiled);
      return defineClass(name, woven, 0, woven.length);
    }
  }
}
