package mapbook.kernel.cell;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import mapbook.api.UserError;
import mapbook.cells.magic.Nbgrader;
import mapbook.kernel.protocol.Content;
import mapbook.kernel.protocol.Failure;
import mapbook.kernel.protocol.History;
import mapbook.kernel.protocol.Message;
import mapbook.kernel.protocol.Publisher;
import mapbook.kernel.protocol.Server;
import mapbook.kernel.shell.Traces;
import mapbook.usercode.scope.Exit;
import mapbook.usercode.scope.Scope;
import mapbook.usercode.source.Origin;
import org.jspecify.annotations.Nullable;

/** Answers execute requests. Each cell gets a new thread, so that nothing it does can end ours. */
public final class CellRunner {
  private static final int RESERVE_BYTES = 24 << 20;
  private static final String RUNS_ON =
      "Some of its code is in a call of the JDK that cannot be stopped, and runs on until that returns. To end it now, restart the kernel.";

  private final Session session;
  private final Publisher publisher;
  private final History history;
  private final Traces traces;
  private volatile @Nullable Attempt current;
  private volatile long ended = System.nanoTime();
  private final boolean marking = Nbgrader.isMarking();
  private int count;

  /** Given up when the heap is full, so that the next cell can be compiled and free some. */
  private volatile byte @Nullable [] reserve;

  public CellRunner(Session session, Server server, History history) {
    this.session = session;
    this.publisher = server.publisher();
    this.history = history;
    this.traces = new Traces(session.shell());
    new Console(server.prompter()).install();
    Thread.setDefaultUncaughtExceptionHandler(session::reportUncaught);
  }

  public JsonObject execute(Message request) throws InterruptedException {
    String code = request.text("code");
    boolean counted = !request.flag("silent", false) && request.flag("store_history", true);
    count += counted ? 1 : 0;
    CellOutput output = new CellOutput(request, publisher);
    Origin source = new Origin("In[" + count + "]", code);
    session.begin(request.cellId(), request.deletedCells());
    Attempt attempt = new Attempt(output, source);
    current = attempt;
    output.publish("execute_input", Content.of("code", code, "execution_count", count));
    attempt.run();
    output.end();
    JsonObject result = attempt.result;
    Failure failure = attempt.failure;
    if (failure != null) {
      output.publish("error", failure.content());
    } else if (result != null) {
      result.addProperty("execution_count", count);
      output.publish("execute_result", result);
    }
    if (counted) {
      var plain = result == null ? null : result.getAsJsonObject("data").get("text/plain");
      history.add(count, code, plain == null ? null : plain.getAsString());
    }
    List<JsonObject> payload =
        session.takePages().stream()
            .map(
                page ->
                    Content.of("source", "page", "data", Map.of("text/plain", page), "start", 0))
            .toList();
    JsonObject reply =
        failure != null
            ? failure.reply()
            : Content.ok("payload", payload, "user_expressions", expressions(request, output));
    reply.addProperty("execution_count", count);
    ended = System.nanoTime();
    current = null;
    return reply;
  }

  private JsonObject expressions(Message request, CellOutput output) throws InterruptedException {
    JsonObject answers = new JsonObject();
    if (request.content().get("user_expressions") instanceof JsonObject expressions) {
      for (var expression : expressions.entrySet()) {
        Attempt attempt =
            new Attempt(output, new Origin("the expression", expression.getValue().getAsString()));
        current = attempt;
        attempt.run();
        JsonObject value = attempt.result;
        Failure failure = attempt.failure;
        JsonObject answer = value == null ? Values.content(session.values().render(null)) : value;
        answer.addProperty("status", "ok");
        answers.add(expression.getKey(), failure == null ? answer : failure.reply());
      }
    }
    return answers;
  }

  /** Stops the cell that is running, if there is one. Returns at once. */
  public void interrupt() {
    Attempt attempt = current;
    if (attempt != null) {
      attempt.interrupted = true;
      attempt.wake.countDown();
    }
  }

  public boolean isIdle() {
    return current == null;
  }

  /** Since the last cell ended, or since the start. Zero while one runs. */
  public Duration idleFor() {
    return isIdle() ? Duration.ofNanos(System.nanoTime() - ended) : Duration.ZERO;
  }

  /** Sets memory aside, if there is plenty. */
  public void keepReserve() {
    Runtime heap = Runtime.getRuntime();
    long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
    if (reserve == null && free > 4L * RESERVE_BYTES) {
      reserve = new byte[RESERVE_BYTES];
    }
  }

  private final class Attempt {
    final CountDownLatch wake = new CountDownLatch(1);
    final CellOutput output;
    final Origin source;
    volatile boolean interrupted;
    volatile @Nullable JsonObject result;
    volatile @Nullable Throwable thrown;
    volatile @Nullable Failure failure;

    Attempt(CellOutput output, Origin source) {
      this.output = output;
      this.source = source;
    }

    void run() throws InterruptedException {
      keepReserve();
      Scope cell = Scope.startCell(CellOutput.class, output, session.shell().loader(), this::work);
      wake.await();
      boolean stopped = !interrupted || Interruption.stop(cell);
      if (stopped) {
        cell.mainThread().join();
      }
      Throwable cause = thrown;
      if (!stopped) {
        failure = new Failure("Interrupted", "Interrupted", List.of("Interrupted. " + RUNS_ON));
      } else if (interrupted && !(cause instanceof UserError)) {
        failure = traces.interrupt(cause == null ? new InterruptedException() : cause, source);
      } else if (cause != null) {
        failure = traces.of(cause, source);
      }
    }

    private void work() {
      List<Object> value = new ArrayList<>();
      Callable<Origin> cell =
          () -> {
            try {
              session.runCell(source).ifPresent(value::add);
            } catch (OutOfMemoryError e) {
              reserve = null;
              throw e;
            } catch (Exit exit) {
              // Code under test that exits has kept the tests after it from running.
              if (exit.status() != 0 || marking) {
                throw exit;
              }
            }
            return source;
          };
      try {
        session.cells().run(session, cell);
        result = value.isEmpty() ? null : Values.content(session.values().render(value.get(0)));
      } catch (Throwable e) {
        if (e instanceof OutOfMemoryError) {
          reserve = null;
        }
        thrown = e;
      } finally {
        wake.countDown();
      }
    }
  }
}
