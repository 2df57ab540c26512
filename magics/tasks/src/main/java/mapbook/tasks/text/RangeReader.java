package mapbook.tasks.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PushbackInputStream;
import java.nio.channels.ClosedByInterruptException;
import java.util.Arrays;
import mapbook.tasks.format.FileFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Reads pieces, one after the other, as checked blocks of lines. */
public final class RangeReader implements Closeable {
  /** A block stays in the processor's cache from its check to its use. */
  private static final int BLOCK = 128 << 10;

  private static final long UTF8_MARK = 0xBFBBEF;

  final Lines lines = new Lines();
  private final Configuration conf;
  private final Decoding decoding;
  private final Breaks breaks;
  private byte[] buffer = new byte[BLOCK + Lines.PADDING];
  private @Nullable RangeStream stored;
  private @Nullable InputStream text;
  private int filled;
  private int handedOut;
  private boolean drained;
  private boolean countsLines = true;
  private long replaced;

  /** For a reader of rows, which counts lines itself and has bad bytes replaced. */
  public RangeReader(Configuration conf) {
    this(conf, Breaks.LINES);
    countsLines = !decoding.lenient;
  }

  RangeReader(Configuration conf, Breaks breaks) {
    this.conf = conf;
    this.breaks = breaks;
    decoding = new Decoding(conf);
  }

  /** The number in its file of a piece's line. Slow, as it reads all that comes before. */
  static long lineInFile(Configuration conf, Breaks breaks, FileRange piece, long line)
      throws IOException {
    if (piece.start > 0) {
      FileRange earlier = piece.range(0, piece.start);
      try (RangeReader reader = new RangeReader(conf, breaks)) {
        while (reader.next(earlier)) {
          line += reader.lines.count;
        }
      }
    }
    return line;
  }

  /** Reads the next block. Call it with the same piece until it returns false. */
  public boolean next(FileRange piece) throws IOException {
    try {
      boolean first = text == null;
      int cut = fill(text == null ? open(piece) : text, piece);
      if (cut == 0) {
        close();
        return false;
      }
      boolean startsFile = first && piece.start == 0;
      lines.before = first ? 0 : lines.before + lines.count;
      lines.bytes = buffer;
      lines.start = startsFile && cut >= 3 && Bytes.head(buffer, 0, 3) == UTF8_MARK ? 3 : 0;
      lines.end = cut;
      handedOut = cut;
      check(piece, startsFile);
      return true;
    } catch (BadInput | InterruptedIOException | ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      throw unreadable(piece, e);
    }
  }

  /** How many stored bytes of the current or last piece were read. */
  public long consumed() {
    return stored == null ? 0 : stored.consumed();
  }

  /** The current block. Always the same object. */
  public Lines lines() {
    return lines;
  }

  /** How many bad sequences were replaced so far. */
  public long replaced() {
    return replaced;
  }

  private InputStream open(FileRange piece) throws IOException {
    filled = 0;
    handedOut = 0;
    drained = false;
    FSDataInputStream file = TextFiles.fileSystem(piece.path, conf).open(piece.path, 4096);
    stored = new RangeStream(file, piece);
    text = stored;
    boolean listsLines = ListedLines.isMarked(piece.path, conf);
    if (piece.start > 0) {
      requireText(FileFormat.head(file), piece);
    }
    stored.align(listsLines ? Breaks.LINES : breaks);
    CompressionCodec codec = decoding.codec(piece);
    if (codec != null) {
      text = codec.createInputStream(text);
    }
    if (piece.start == 0) {
      PushbackInputStream peeking = new PushbackInputStream(text, FileFormat.HEAD);
      byte[] head = FileFormat.head(peeking);
      requireText(head, piece);
      decoding.checkMark(head, piece);
      peeking.unread(head);
      text = peeking;
    }
    text = listsLines ? new ListedLines(text, piece) : decoding.toUtf8(text);
    return text;
  }

  /**
   * A file of no known format may be text in the job's encoding, and fails at a byte that is not.
   */
  private static void requireText(byte[] head, FileRange piece) throws BadInput {
    FileFormat format = FileFormat.of(head);
    if (format != FileFormat.TEXT && format != FileFormat.BINARY) {
      throw new BadInput(format.refusal(piece.name()));
    }
  }

  private BadInput unreadable(FileRange piece, IOException cause) {
    byte[] head = {};
    try (InputStream in = TextFiles.fileSystem(piece.path, conf).open(piece.path)) {
      head = FileFormat.head(in);
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
    return new BadInput(FileFormat.named(piece.name()).failure(piece.name(), head, cause), cause);
  }

  /** Reads on, and returns the last break in the buffer; 0 at the end of the piece. */
  private int fill(InputStream in, FileRange piece) throws IOException {
    filled -= handedOut;
    System.arraycopy(buffer, handedOut, buffer, 0, filled);
    for (int searched = 0; ; searched = filled - 1) {
      int wanted = filled < BLOCK / 2 ? BLOCK : filled + BLOCK;
      if (wanted + Lines.PADDING > buffer.length) {
        int size = Math.min(2 * wanted, Breaks.LIMIT + 2 * BLOCK);
        buffer = Arrays.copyOf(buffer, size + Lines.PADDING);
      }
      while (!drained && filled < wanted) {
        int count = in.read(buffer, filled, wanted - filled);
        drained = count < 0;
        filled += Math.max(0, count);
      }
      if (drained) {
        buffer[filled] = 0; // A stale LF here would join a final CR.
        return filled;
      }
      for (int at = filled - 1; at > searched; at--) {
        if (breaks.between(buffer[at - 1], buffer[at])) {
          return at;
        }
      }
      if (filled > Breaks.LIMIT) {
        throw breaks.tooLong(piece);
      }
    }
  }

  private void check(FileRange piece, boolean startsFile) throws IOException {
    int bad = Utf8.check(lines, countsLines);
    if (bad >= 0) {
      if (!decoding.lenient) {
        String mark = startsFile ? Decoding.mark(buffer, filled) : null;
        throw mark == null || mark.equals("UTF-8")
            ? notText(piece, bad)
            : decoding.markedOtherwise(piece, mark);
      }
      replaced += Utf8.repair(lines);
      Utf8.check(lines, countsLines);
    }
    byte last = lines.end > lines.start ? lines.bytes[lines.end - 1] : (byte) '\n';
    if (drained && last != '\n' && last != '\r' && stored != null && stored.reachedEndOfFile()) {
      lines.count++;
    }
  }

  private BadInput notText(FileRange piece, int bad) throws IOException {
    long inPiece = lines.before + lines.countEnds(lines.start, bad) + 1;
    String where = piece.name() + ", line " + lineInFile(conf, breaks, piece, inPiece);
    String problem;
    if (!decoding.charset.equals(UTF_8)) {
      problem = " is not " + decoding.charset + " text. Name its encoding with --encoding";
    } else if (buffer[bad] == 0) {
      problem =
          " has a NUL byte, so the file is binary or UTF-16. Leave it out, name its encoding"
              + " (such as --encoding UTF-16LE)";
    } else {
      problem =
          String.format(
              " is not UTF-8 (byte 0x%02X). If the file is text, name its encoding"
                  + " (such as --encoding windows-1252)",
              buffer[bad]);
    }
    return new BadInput(where + problem + ", or add --lenient to replace such bytes.");
  }

  @Override
  public void close() throws IOException {
    InputStream open = text;
    text = null;
    if (open != null) {
      open.close();
    }
  }
}
