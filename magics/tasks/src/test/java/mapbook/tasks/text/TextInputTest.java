package mapbook.tasks.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mapbook.tasks.LocalJobs;
import mapbook.tasks.Maps;
import mapbook.tasks.RandomText;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextInputTest {
  private static final String TEXT = "naïve café\n\ncafé end";

  private final LocalJobs jobs = new LocalJobs();
  private final Job job = jobs.newJob();

  TextInputTest() throws IOException {}

  @AfterEach
  void removeFiles() {
    jobs.close();
  }

  private void use(String name, String encoding, boolean lenient) throws IOException {
    job.setInputFormatClass(LineInput.class);
    Source source = new Source(LocalJobs.hadoop(jobs.folder.resolve(name)), name);
    TextInput.setSources(job, List.of(source), Charset.forName(encoding), lenient);
  }

  private Maps read(String name, String encoding) throws Exception {
    use(name, encoding, false);
    return new Maps(job);
  }

  private void splitAt(long bytes) {
    FileInputFormat.setMaxInputSplitSize(job, bytes);
  }

  private static byte[] compressed(String codec, byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    var codecs = new CompressionCodecFactory(new Configuration());
    try (OutputStream out = codecs.getCodecByName(codec).createOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  @Test
  void everyLineIsReadOnceWhereverTheSplitsFall() throws Exception {
    Random random = new Random(1);
    for (int i = 0; i < 150; i++) {
      String text = RandomText.of(random, i % 30 == 0 ? 150_000 : random.nextInt(60));
      byte[] bytes = ((i % 2 == 0 ? "\uFEFF" : "") + text).getBytes(UTF_8);
      jobs.write("a.txt", bytes);
      splitAt(1 + random.nextInt(bytes.length + 1));
      Maps maps = read("a.txt", "UTF-8");
      assertThat(maps.values).isEqualTo(text.lines().toList());
      assertThat(maps.getCounter(FileInputFormatCounter.BYTES_READ).getValue())
          .isEqualTo(bytes.length);
    }
  }

  @Test
  void acceptsExactlyWhatJavaTakesForUtf8() throws Exception {
    Random random = new Random(2);
    int[] edges = {
      0, 'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5
    };
    byte[] wide = "é词 ж€a".repeat(200).getBytes(UTF_8);
    for (int i = 0; i < 60_000; i++) {
      Lines lines = new Lines();
      // A few bytes alone, or amid enough wide characters for the check that takes eight at once.
      lines.end = i % 2 == 0 ? 1 + random.nextInt(5) : wide.length;
      lines.bytes = Arrays.copyOf(wide, lines.end + Lines.PADDING);
      Arrays.fill(lines.bytes, lines.end, lines.bytes.length, (byte) 0x80);
      int from = i % 2 == 0 ? 0 : 1000 + random.nextInt(40);
      int to = i % 2 == 0 ? lines.end : from + random.nextInt(3);
      for (int at = from; at < to; at++) {
        lines.bytes[at] = (byte) edges[random.nextInt(edges.length)];
      }
      String decoded = new String(lines.bytes, 0, lines.end, UTF_8);
      assertThat(Utf8.check(lines, random.nextBoolean()) < 0)
          .isEqualTo(!decoded.contains("\uFFFD") && !decoded.contains("\0"));
    }
  }

  @Test
  void anyOneByteAmidAsciiIsNoticed() {
    byte[] ascii = "some words\n".repeat(400).getBytes(UTF_8);
    for (int odd = 0; odd < 256; odd++) {
      for (int at = 1020; at < 1036; at++) {
        for (boolean counts : List.of(true, false)) {
          Lines lines = new Lines();
          lines.bytes = Arrays.copyOf(ascii, ascii.length + Lines.PADDING);
          lines.end = ascii.length;
          lines.bytes[at] = (byte) odd;
          boolean bad = odd == 0 || odd >= 0x80;
          assertThat(Utf8.check(lines, counts)).isEqualTo(bad ? at : -1);
          assertThat(bad || lines.hasCr == (odd == '\r')).isTrue();
          if (counts && !bad) {
            assertThat(lines.count)
                .isEqualTo(new String(lines.bytes, 0, lines.end, UTF_8).lines().count());
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE", "UTF-32BE", "GB18030", "IBM500"})
  void anotherEncodingIsRefusedUntilItIsNamed(String encoding) throws Exception {
    jobs.write("old.txt", TEXT.getBytes(encoding));
    splitAt(5);
    assertThatThrownBy(() -> read("old.txt", "UTF-8"))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("old.txt", "--encoding");
    assertThat(read("old.txt", encoding).values).isEqualTo(TEXT.lines().toList());
  }

  @Test
  void aByteOrderMarkThatContradictsTheNamedEncodingIsRefused() throws Exception {
    jobs.write("a.txt", ("\uFEFF" + TEXT).getBytes("UTF-16LE"));
    assertThat(read("a.txt", "UTF-16LE").values).isEqualTo(TEXT.lines().toList());
    assertThat(read("a.txt", "UTF-16").values).isEqualTo(TEXT.lines().toList());
    assertThatThrownBy(() -> read("a.txt", "latin1")).hasMessageContaining("--encoding UTF-16");
    assertThatThrownBy(() -> read("a.txt", "UTF-16BE")).hasMessageContaining("UTF-16LE");
    jobs.write("a.txt", TEXT.getBytes("UTF-16LE"));
    assertThatThrownBy(() -> read("a.txt", "UTF-16")).hasMessageContaining("--encoding UTF-16LE");
  }

  @Test
  void aBadByteIsPlacedByItsLineInTheWholeFile() throws Exception {
    jobs.write("a.txt", ("fine\r\n".repeat(99) + "café\n").getBytes(ISO_8859_1));
    splitAt(64);
    assertThatThrownBy(() -> read("a.txt", "UTF-8")).hasMessageStartingWith("a.txt, line 100 ");
  }

  @Test
  void lenientReplacesAndCounts() throws Exception {
    jobs.write("a.txt", "café\nnul\0 thé".getBytes(ISO_8859_1));
    use("a.txt", "UTF-8", true);
    Maps maps = new Maps(job);
    assertThat(maps.values).containsExactly("caf\uFFFD", "nul\uFFFD th\uFFFD");
    assertThat(maps.getCounter(TextInput.COUNTERS, TextInput.REPLACED).getValue()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "bzip2"})
  void joinedArchivesAreReadWholeAndCutOnesAreRefused(String codec) throws Exception {
    String name = codec.equals("gzip") ? "a.GZ" : "a.bz2";
    String text = RandomText.of(new Random(3), 2000) + "end\n";
    byte[] once = compressed(codec, text.getBytes(UTF_8));
    byte[] twice = Arrays.copyOf(once, 2 * once.length);
    System.arraycopy(once, 0, twice, once.length, once.length);
    jobs.write(name, twice);
    splitAt(100);
    assertThat(read(name, "UTF-8").values).isEqualTo((text + text).lines().toList());
    for (int length : new int[] {7, once.length / 2, once.length - 3, once.length + 20}) {
      jobs.write(name, Arrays.copyOf(twice, length));
      assertThatThrownBy(() -> read(name, "UTF-8"), "cut at %d of %d", length, once.length)
          .isInstanceOf(BadInput.class)
          .hasMessageContaining(name);
    }
    jobs.write(name, text.getBytes(UTF_8));
    assertThatThrownBy(() -> read(name, "UTF-8")).isInstanceOf(BadInput.class);
  }

  @Test
  void foldersAreListedLiterallyAndHiddenNamesAreReported() throws Exception {
    for (String name :
        List.of("b", "a,b [1] 12:30 {x}*%20", "sub/c", "_draft", "_SUCCESS", ".git/x")) {
      jobs.write("my data/" + name, "x".getBytes(UTF_8));
    }
    use("my data", "UTF-8", false);
    assertThat(TextInput.files(job.getConfiguration()).skipped())
        .containsExactly("my data/.git", "my data/_draft");
    Maps maps = new Maps(job);
    assertThat(maps.keys)
        .containsExactly("my data/a,b [1] 12:30 {x}*%20:1", "my data/b:1", "my data/sub/c:1");
    assertThat(maps.splits).isEqualTo(3);
    assertThat(new TextInput.Blocks().getSplits(job)).hasSize(1);
    assertThat(read("my data/_draft", "UTF-8").values).containsExactly("x");
  }

  @Test
  void aLinkToAnEnclosingFolderOrToNothingIsRefused() throws Exception {
    jobs.write("in/sub/a.txt", "x".getBytes(UTF_8));
    Files.createSymbolicLink(jobs.folder.resolve("in/sub/up"), jobs.folder.resolve("in"));
    assertThatThrownBy(() -> read("in", "UTF-8")).hasMessageStartingWith("in/sub/up is a link");
    Files.createSymbolicLink(jobs.folder.resolve("in/gone.txt"), jobs.folder.resolve("nothing"));
    assertThatThrownBy(() -> read("in", "UTF-8")).hasMessageStartingWith("in/gone.txt cannot");
  }

  @Test
  void anEndlessLineIsRefused() throws Exception {
    jobs.write("a.txt", "word ".repeat(Breaks.LIMIT / 4).getBytes(UTF_8));
    assertThatThrownBy(() -> read("a.txt", "UTF-8")).hasMessageContainingAll("a.txt", "64 MB");
  }
}
