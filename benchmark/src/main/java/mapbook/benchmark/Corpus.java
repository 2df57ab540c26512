package mapbook.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The inputs of all rows, made from the user's text.
 *
 * @param whole all the text, with control characters as spaces so that every tool finds the same
 *     lines and words
 * @param sample every fourth line of it
 * @param left the sample's lines under distinct keys; {@code right} has a row for every second key
 */
record Corpus(Path whole, Path sample, Path left, Path right, Path fourLines) {
  private static final int SMALL_FILES = 2000;
  private static final int SMALL_FILE_LINES = 100;

  static Corpus prepare(Path source, Path folder) throws IOException {
    Corpus corpus =
        new Corpus(
            folder.resolve("whole.txt"),
            folder.resolve("sample.txt"),
            folder.resolve("left.txt"),
            folder.resolve("right.txt"),
            folder.resolve("four.txt"));
    Files.write(
        corpus.fourLines,
        List.of("a rose is a rose", "is a rose", "and a job is a cell", "is a job"));
    try (Stream<Path> below = Files.walk(source);
        Writer whole = Files.newBufferedWriter(corpus.whole);
        Writer sample = Files.newBufferedWriter(corpus.sample);
        Writer left = Files.newBufferedWriter(corpus.left);
        Writer right = Files.newBufferedWriter(corpus.right)) {
      long number = 0;
      for (Path file : below.filter(Files::isRegularFile).sorted().toList()) {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
          for (String raw; (raw = lines.readLine()) != null; number++) {
            String line = plain(raw) + "\n";
            whole.write(line);
            if (number % 4 == 0) {
              String key = Integer.toHexString((int) number * 0x9E3779B9);
              sample.write(line);
              left.write(key + "\t" + line);
              right.write(number % 8 == 0 ? key + "\t" + number + "\n" : "");
            }
          }
        }
      }
    }
    return corpus;
  }

  /** A folder with the start of the text, a hundred lines to a file. */
  Path smallFiles() throws IOException {
    Path folder = Files.createDirectory(whole.resolveSibling("small files"));
    try (Stream<String> text = Files.lines(whole)) {
      List<String> lines = text.limit(SMALL_FILES * SMALL_FILE_LINES).toList();
      for (int i = 0; i < SMALL_FILES; i++) {
        Files.write(
            folder.resolve(i + ".txt"),
            lines.subList(i * lines.size() / SMALL_FILES, (i + 1) * lines.size() / SMALL_FILES));
      }
    }
    return folder;
  }

  private static String plain(String line) {
    char[] chars = line.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = chars[i] < ' ' || chars[i] == '\uFEFF' ? ' ' : chars[i];
    }
    return new String(chars);
  }
}
