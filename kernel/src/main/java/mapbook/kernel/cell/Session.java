package mapbook.kernel.cell;

import com.google.gson.JsonObject;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mapbook.api.Notebook;
import mapbook.api.NotebookCode;
import mapbook.api.Output;
import mapbook.api.UserError;
import mapbook.cells.Cells;
import mapbook.cells.magic.Arguments;
import mapbook.cells.magic.CellPart;
import mapbook.cells.magic.Magics;
import mapbook.cells.magic.Python;
import mapbook.kernel.protocol.Content;
import mapbook.kernel.protocol.Loops;
import mapbook.kernel.shell.JavaShell;
import mapbook.kernel.shell.Traces;
import mapbook.usercode.scope.Exit;
import mapbook.usercode.scope.Halt;
import mapbook.usercode.source.CompileError;
import mapbook.usercode.source.Origin;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.Renderer;

/** The running notebook, as magics and Java code see it. */
public final class Session implements Notebook {
  private static final String DISPLAY_ID = "display-";

  private final JavaShell shell;
  private final Magics magics;
  private final Cells cells;
  private final Values values;
  private final ThreadLocal<Optional<Object>> yielded = ThreadLocal.withInitial(Optional::empty);
  private final List<String> pages = new CopyOnWriteArrayList<>();
  private volatile Origin running = new Origin("", "");
  private volatile Origin reading = running;
  private volatile Optional<String> cellId = Optional.empty();

  public Session(JavaShell shell, Cells cells) {
    this.shell = shell;
    this.cells = cells;
    magics = cells.magics();
    values = new Values(cells::render);
  }

  public JavaShell shell() {
    return shell;
  }

  public Magics magics() {
    return magics;
  }

  public Cells cells() {
    return cells;
  }

  public Values values() {
    return values;
  }

  /** Where notebooks written for IJava register how their types are shown. */
  public Renderer getRenderer() {
    return values.renderer();
  }

  /**
   * Names the cell that runs next. What it had kept before is dropped, as is that of deleted cells.
   */
  void begin(Optional<String> id, List<String> deleted) {
    cellId = id;
    Stream.concat(id.stream(), deleted.stream()).forEach(cells::forget);
  }

  /** Runs a whole cell, and returns the value that ends it. */
  Optional<Object> runCell(Origin cell) throws Exception {
    running = cell;
    cellId.ifPresent(id -> shell.replaceCell(id, cell));
    Optional<Object> value = run(cell).filter(last -> !isByProduct(last));
    if (JavaShell.onlyDeclares(cell.text())) {
      cells.adviceOnDeclaring(cell).ifPresent(this::show);
    }
    return value;
  }

  /** What {@code printf} and {@code display} return is not what the user asked to see. */
  private static boolean isByProduct(Object value) {
    return value instanceof PrintStream
        || (value instanceof String id && id.matches(DISPLAY_ID + "[-0-9a-f]{36}"));
  }

  /** Runs Java and magics from a source of their own, such as a file. */
  public Optional<Object> run(Origin source) throws Exception {
    Origin outer = reading;
    reading = source;
    try {
      Optional<Object> value = run(source.text(), 1);
      shell.waiting(source).forEach(System.err::println);
      return value;
    } finally {
      reading = outer;
    }
  }

  /** Runs a part of the source that is being read, which starts on this line of it. */
  public Optional<Object> run(String part, int line) throws Exception {
    Optional<Object> value = Optional.empty();
    Deque<CellPart> steps = new ArrayDeque<>(magics.parse(part));
    try {
      while (!steps.isEmpty()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (steps.element() instanceof CellPart.Java java) {
          shell.importFrom(cells.keptClasses(), java.code());
          // The shell knows how far its own code got.
          steps.remove();
          value =
              shell.run(java.code(), reading.find(java.code(), line - 1 + java.line()), running);
        } else if (steps.element() instanceof CellPart.Use use) {
          int bodyLine = line - 1 + use.bodyLine();
          magics.run(new CellPart.Use(use.name(), use.arguments(), use.body(), bodyLine), this);
          value = takeYielded();
          steps.remove();
        }
      }
    } catch (CompileError e) {
      // A magic's body may well be Python.
      throw steps.peek() instanceof CellPart.Use use && use.name().startsWith("%%")
          ? e
          : Python.advice(part).map(advice -> new UserError(advice, e)).orElse(e);
    } finally {
      steps.forEach(this::notRun);
    }
    return value;
  }

  /** What a step would have set must not pass for its work. */
  private void notRun(CellPart step) {
    if (step instanceof CellPart.Java java) {
      shell.notRun(java.code());
    } else if (step instanceof CellPart.Use use && use.name().startsWith("%")) {
      cells.failed(this, use.name(), Arguments.splitLeniently(use.arguments(), this::variable));
    }
  }

  public Optional<Object> runMagic(String name, List<String> arguments, String body)
      throws Exception {
    try {
      magics.run(name, arguments, body, this);
    } catch (Exception e) {
      cells.failed(this, name, Arguments.unquoted(arguments));
      throw e;
    }
    return takeYielded();
  }

  /** Adds jars and folders of classes, and the magics that they bring. */
  public void addLibraries(List<Path> paths) {
    shell.addLibraries(paths);
    magics.addServices(shell.loader());
    cells.librariesAdded(paths, shell.loader());
  }

  /** Makes this the value of the magic that is running. */
  public void yieldValue(Optional<Object> value) {
    yielded.set(value);
  }

  private Optional<Object> takeYielded() {
    Optional<Object> value = yielded.get();
    yielded.remove();
    return value;
  }

  /** Shows text in the front end's pager. */
  public void page(String text) {
    pages.add(text);
  }

  List<String> takePages() {
    List<String> taken = List.copyOf(pages);
    pages.clear();
    return taken;
  }

  /** Shows data, and returns the id by which it can be updated. */
  public String display(DisplayData data) {
    String id = data.hasDisplayId() ? data.getDisplayId() : DISPLAY_ID + UUID.randomUUID();
    publish(output(), "display_data", id, data);
    return id;
  }

  public void update(String id, DisplayData data) {
    publish(output(), "update_display_data", id, data);
  }

  public void clearOutput(boolean waitForNext) {
    output().clear(waitForNext);
  }

  @Override
  public Consumer<Output> show(Output shown) {
    CellOutput output = output();
    String id = display(Values.data(shown));
    return next -> publish(output, "update_display_data", id, Values.data(next));
  }

  private static void publish(CellOutput output, String type, String id, DisplayData data) {
    JsonObject content = Values.content(data);
    content.add("transient", Content.of("display_id", id));
    output.publish(type, content);
  }

  private CellOutput output() {
    return Objects.requireNonNull(CellOutput.current(), "no cell has run yet");
  }

  void reportUncaught(Thread thread, Throwable thrown) {
    boolean quiet =
        thrown instanceof Halt.Halted || (thrown instanceof Exit exit && exit.status() == 0);
    CellOutput output = CellOutput.current();
    if (output == null) {
      thrown.printStackTrace(Loops.LOG);
    } else if (!quiet) {
      List<String> trace = new Traces(shell).of(thrown, running).traceback();
      output.print(
          "stderr", "In thread " + thread.getName() + ":\n" + String.join("\n", trace) + "\n");
    }
  }

  @Override
  public Path folder() {
    return cells.workingFolder();
  }

  @Override
  public Optional<Object> variable(String name) {
    return shell.variable(name);
  }

  @Override
  public void bind(String name, Object value) {
    shell.bind(name, value);
  }

  @Override
  public boolean isOutdated(String name) {
    return shell.isOutdated(name);
  }

  @Override
  public Optional<String> cellId() {
    return cellId;
  }

  @Override
  public List<String> variableNames() {
    return List.copyOf(shell.variableNames());
  }

  @Override
  public NotebookCode code() {
    return shell.code();
  }
}
