package mapbook.kernel.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.HashMap;
import java.util.Map;
import mapbook.kernel.protocol.Content;
import mapbook.kernel.protocol.Message;
import mapbook.kernel.protocol.Publisher;
import mapbook.usercode.scope.Scope;
import org.jspecify.annotations.Nullable;

/** The output of one cell, within what a browser can bear. Cut text keeps its head and tail. */
final class CellOutput {
  static final int HEAD = 1_000_000;
  static final int TAIL = 100_000;

  /** A browser's work goes by a cell's height, and short lines make it tall with little text. */
  static final int HEAD_LINES = 4000;

  static final int TAIL_LINES = 200;
  static final int MOST_DISPLAYS = 10_000;

  /** Each change between stdout and stderr is an output of its own, which weighs like this much. */
  private static final int SWITCH_COST = 100;

  private final Message request;
  private final Publisher publisher;
  private final boolean silent;
  private final CharsetDecoder decoder =
      UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
  private final Map<String, ByteBuffer> partialCharacters = new HashMap<>();
  private final StringBuilder tail = new StringBuilder();
  private String lastStream = "stdout";
  private long room = HEAD;
  private int lines;

  private long beyondHead;
  private int displays;

  CellOutput(Message request, Publisher publisher) {
    this.request = request;
    this.publisher = publisher;
    this.silent = request.flag("silent", false);
  }

  /** That of the cell that the calling thread works for; null before the first. */
  static @Nullable CellOutput current() {
    return Scope.find(CellOutput.class).orElse(null);
  }

  Message request() {
    return request;
  }

  synchronized void write(String stream, byte[] bytes, int offset, int length) {
    ByteBuffer partial = partialCharacters.remove(stream);
    ByteBuffer in = ByteBuffer.allocate(length + (partial == null ? 0 : partial.remaining()));
    if (partial != null) {
      in.put(partial);
    }
    in.put(bytes, offset, length).flip();
    CharBuffer text = CharBuffer.allocate(in.remaining());
    decoder.reset().decode(in, text, false);
    if (in.hasRemaining()) {
      partialCharacters.put(stream, in);
    }
    print(stream, text.flip().toString());
  }

  synchronized void print(String stream, String text) {
    if (silent || text.isEmpty()) {
      return;
    }
    room -= stream.equals(lastStream) ? 0 : SWITCH_COST;
    lastStream = stream;
    int fits = whole(text, (int) Math.max(0, Math.min(room, text.length())));
    for (int at = text.indexOf('\n'); at >= 0 && at < fits; at = text.indexOf('\n', at + 1)) {
      if (++lines == HEAD_LINES) {
        fits = at + 1;
        room = 0;
      }
    }
    room -= text.length();
    if (fits > 0) {
      publisher.print(request, stream, text.substring(0, fits));
    }
    if (fits < text.length()) {
      if (beyondHead == 0) {
        notice(
            (lines == HEAD_LINES ? "" : "\n")
                + "[The output is too long and is cut here. Its end follows when the cell ends.]");
      }
      beyondHead += text.length() - fits;
      tail.append(text, Math.max(fits, text.length() - TAIL), text.length());
      if (tail.length() > 2 * TAIL) {
        tail.delete(0, tail.length() - TAIL);
      }
    }
  }

  /** Sends the tail of cut text. */
  synchronized void end() {
    if (!tail.isEmpty()) {
      int start = whole(tail, Math.max(0, tail.length() - TAIL));
      int lineStart = tail.indexOf("\n", start) + 1;
      start =
          beyondHead > TAIL && lineStart > 0 && lineStart < start + TAIL / 10 ? lineStart : start;
      start = Math.max(start, lastLines(tail));
      long left = beyondHead - (tail.length() - start);
      if (left > 0) {
        notice(
            "[%,d characters are left out. To keep them all, write them to a file.]"
                .formatted(left));
      }
      publisher.print(request, lastStream, tail.substring(start));
      tail.setLength(0);
    }
  }

  /** Publishes a display, a result, an update or an error. */
  synchronized void publish(String type, JsonObject content) {
    if (silent) {
      return;
    }
    if (!type.equals("display_data") || ++displays <= MOST_DISPLAYS) {
      publisher.publish(request, type, content);
    } else if (displays == MOST_DISPLAYS + 1) {
      notice("[A cell shows %,d displays. The rest are left out.]".formatted(MOST_DISPLAYS));
    }
  }

  synchronized void clear(boolean waitForNext) {
    room = HEAD;
    lines = 0;
    beyondHead = 0;
    displays = 0;
    tail.setLength(0);
    publish("clear_output", Content.of("wait", waitForNext));
  }

  /** Text that fits the limit of a cell. */
  static String cut(String text) {
    int end = whole(text, Math.min(HEAD, firstLines(text)));
    int resume = whole(text, Math.max(text.length() - TAIL, lastLines(text)));
    if (resume <= end) {
      return text;
    }
    return "%s\n[%,d characters are left out.]\n%s"
        .formatted(text.substring(0, end), resume - end, text.substring(resume));
  }

  /** Where the lines of the head end. */
  private static int firstLines(String text) {
    int end = -1;
    for (int line = 0; line < HEAD_LINES; line++) {
      end = text.indexOf('\n', end + 1);
      if (end < 0) {
        return text.length();
      }
    }
    return end;
  }

  /** Where the lines of the tail start. */
  private static int lastLines(CharSequence text) {
    int ends = 0;
    for (int at = text.length() - 2; at >= 0; at--) {
      if (text.charAt(at) == '\n' && ++ends == TAIL_LINES) {
        return at + 1;
      }
    }
    return 0;
  }

  /** The nearest index that does not divide a character. */
  private static int whole(CharSequence text, int index) {
    return index < text.length() && Character.isLowSurrogate(text.charAt(index))
        ? index + 1
        : index;
  }

  private void notice(String text) {
    publisher.print(request, "stderr", text + "\n");
  }
}
