package mapbook.kernel.shell;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A class for the compiler to read, which is no file of its own file manager. */
final class CompiledClass extends SimpleJavaFileObject {
  interface Bytecode {
    InputStream open() throws IOException;
  }

  final String binaryName;
  private final Bytecode bytecode;

  CompiledClass(String binaryName, Bytecode bytecode) {
    super(URI.create("class:/" + binaryName.replace('.', '/') + Kind.CLASS.extension), Kind.CLASS);
    this.binaryName = binaryName;
    this.bytecode = bytecode;
  }

  @Override
  public InputStream openInputStream() throws IOException {
    return bytecode.open();
  }
}
