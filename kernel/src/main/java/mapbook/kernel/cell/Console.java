package mapbook.kernel.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.ExecutionException;
import mapbook.api.UserError;
import mapbook.kernel.protocol.Loops;
import mapbook.kernel.protocol.Prompter;
import mapbook.usercode.scope.JoinedStreams;

/** Leads the JVM's three standard streams to the cell of the thread that uses them. */
final class Console {
  /** What front ends send for Ctrl-D. */
  private static final String END_OF_INPUT = "\u0004";

  private final Prompter prompter;

  Console(Prompter prompter) {
    this.prompter = prompter;
  }

  void install() {
    System.setOut(printer("stdout"));
    System.setErr(printer("stderr"));
    System.setIn(new Input());
  }

  private PrintStream printer(String stream) {
    OutputStream bytes =
        new OutputStream() {
          @Override
          public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] values, int offset, int length) {
            CellOutput output = CellOutput.current();
            if (output == null) {
              Loops.LOG.write(values, offset, length);
            } else {
              output.write(JoinedStreams.apply() ? "stdout" : stream, values, offset, length);
            }
          }
        };
    return new PrintStream(bytes, false, UTF_8) {
      /** Later cells still need the stream. */
      @Override
      public void close() {}
    };
  }

  private final class Input extends InputStream {
    private volatile ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

    @Override
    public int read() throws IOException {
      return fill().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return length == 0 ? 0 : fill().read(buffer, offset, length);
    }

    @Override
    public int available() {
      return line.available();
    }

    private ByteArrayInputStream fill() throws IOException {
      if (line.available() == 0) {
        CellOutput output = CellOutput.current();
        if (output == null || !output.request().flag("allow_stdin", false)) {
          throw new UserError("The cell reads System.in, but nobody can type here.");
        }
        try {
          String typed = prompter.ask(output.request());
          line =
              new ByteArrayInputStream(
                  (typed.equals(END_OF_INPUT) ? "" : typed + "\n").getBytes(UTF_8));
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException("Interrupted while waiting for input");
        } catch (ExecutionException e) {
          throw new IOException(e);
        }
      }
      return line;
    }
  }
}
