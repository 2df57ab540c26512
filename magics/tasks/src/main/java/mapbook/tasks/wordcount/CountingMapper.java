package mapbook.tasks.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mapbook.tasks.text.Bytes.HIGH_BITS;
import static mapbook.tasks.text.Bytes.LOW_BITS;
import static mapbook.tasks.text.Bytes.ONES;

import java.io.IOException;
import mapbook.tasks.count.Counts;
import mapbook.tasks.text.Bytes;
import mapbook.tasks.text.FileRange;
import mapbook.tasks.text.Lines;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Counts what lies between white space, as bytes, and emits the sums. Further rules are applied to
 * the distinct tokens only, so they cost little.
 */
public final class CountingMapper extends Mapper<FileRange, Lines, Writable, Writable> {
  /** Multiplying by this gathers the lowest bit of each byte in the top byte. */
  private static final long GATHER = 0x0102040810204080L;

  private final int[] edges = new int[2 * Counts.BATCH];

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    WordRules rules = WordRules.of(context.getConfiguration());
    Counts words = Counts.intoShuffle(context);
    Counts tokens =
        rules.arePlain() ? words : new Counts(context.getConfiguration(), applying(rules, words));
    while (context.nextKeyValue()) {
      count(context.getCurrentValue(), tokens);
    }
    if (!rules.arePlain()) {
      tokens.flush();
    }
    words.flush();
  }

  private static Counts.Sink applying(WordRules rules, Counts words) {
    return (token, start, length, count) -> {
      for (String word : rules.terms(new String(token, start, length, UTF_8))) {
        byte[] bytes = word.getBytes(UTF_8);
        words.add(bytes, 0, bytes.length, count);
      }
    };
  }

  /** Finds the edges of tokens from a bit mask of 64 bytes, with no branch for each byte. */
  private void count(Lines lines, Counts tokens) throws IOException, InterruptedException {
    byte[] bytes = lines.bytes();
    int end = lines.end();
    int found = 0;
    long inToken = 0;
    for (int at = lines.start(); at <= end; at += 64) {
      long mask = tokenMask(bytes, at);
      if (end - at < 64) {
        mask &= ~(-1L << (end - at));
      }
      found = addEdges(mask ^ ((mask << 1) | inToken), at, found);
      inToken = mask >>> 63;
      if (found > edges.length - 2 * 64) {
        tokens.addAll(bytes, edges, found / 2);
        edges[0] = edges[found - 1];
        found &= 1;
      }
    }
    tokens.addAll(bytes, edges, found / 2);
  }

  /** Writes eight edges at a time, even past the last, so that the loop's end is predictable. */
  private int addEdges(long changes, int base, int found) {
    int total = found + Long.bitCount(changes);
    for (int i = found; i < total; i += 8) {
      for (int j = 0; j < 8; j++) {
        edges[i + j] = base + Long.numberOfTrailingZeros(changes);
        changes &= changes - 1;
      }
    }
    return total;
  }

  /** A bit for each of 64 bytes, set unless it is a space, tab, LF, FF or CR. */
  private static long tokenMask(byte[] bytes, int from) {
    long mask = 0;
    for (int i = 0; i < 64; i += 8) {
      long eight = Bytes.longAt(bytes, from + i);
      long low = eight & LOW_BITS;
      long notSpace = (low ^ (' ' * ONES)) + LOW_BITS;
      long tabToCr = (low + (0x80 - '\t') * ONES) & ~(low + (0x7f - '\r') * ONES);
      long notVerticalTab = (low ^ (0x0B * ONES)) + LOW_BITS;
      long token = (eight | (notSpace & ~(tabToCr & notVerticalTab))) & HIGH_BITS;
      mask |= (((token >>> 7) * GATHER) >>> 56) << i;
    }
    return mask;
  }
}
