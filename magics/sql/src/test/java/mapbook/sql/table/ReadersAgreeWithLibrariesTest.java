package mapbook.sql.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Notation;
import mapbook.tasks.table.Schema;
import mapbook.tasks.table.Sieve;
import mapbook.tasks.table.StoredTable;
import mapbook.tasks.table.TableReader;
import mapbook.tasks.table.ValueParser;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our readers of bytes against the libraries that they stand in for, on seeded random input. */
class ReadersAgreeWithLibrariesTest {
  private static final String[] PIECES = {
    "a", "é", "😀", ",", "\"", "\n", "\r\n", " ", "\\", "\t", "1", "long enough to cross a word"
  };

  private final Random random = new Random(14);
  @TempDir Path folder;

  @Test
  void csvAgreesWithUnivocityAtAnySplit() throws IOException {
    TableFiles files = new TableFiles(folder);
    for (int round = 0; round < 150; round++) {
      String end = random.nextBoolean() ? "\n" : "\r\n";
      boolean quotesAll = random.nextInt(4) == 0;
      StringBuilder csv = new StringBuilder("a,id,b");
      for (int row = 0, rows = round % 50 == 0 ? 12_000 : 1 + random.nextInt(12);
          row < rows;
          row++) {
        csv.append(end)
            .append(quoted(text(), quotesAll))
            .append(',')
            .append(row)
            .append(',')
            .append(quoted(text(), quotesAll));
      }
      files.write("t.csv", csv + (random.nextBoolean() ? end : ""));
      CsvParserSettings settings = new CsvParserSettings();
      settings.trimValues(false);
      settings.getFormat().setLineSeparator(end);
      settings.setNormalizeLineEndingsWithinQuotes(false);
      settings.setNullValue("NULL");
      settings.setEmptyValue("NULL");
      List<String> expected =
          new CsvParser(settings)
              .parseAll(new StringReader(csv.toString())).stream()
                  .skip(1)
                  .map(row -> String.join("|", row))
                  .toList();
      StoredTable table = files.open("t.csv", "--columns", "a text, b text");
      assertThat(TableFiles.rows(table)).as("%s", csv).isEqualTo(expected);
      assertThat(TableFiles.rows(table, 3 + csv.length() / (1 + random.nextInt(20))))
          .as("%s", csv)
          .isEqualTo(expected);
    }
  }

  @Test
  void jsonAgreesWithJackson() throws IOException {
    TableFiles files = new TableFiles(folder);
    ObjectMapper jackson = new ObjectMapper();
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      Map<String, Object> object =
          shuffled(
              Map.of(
                  "s",
                  "x" + text(),
                  "n",
                  random.nextLong(),
                  "k\"ey",
                  random.nextBoolean(),
                  "o",
                  shuffled(
                      Map.of("s", "x" + text(), "list", List.of(text(), Map.of(text(), 1.5))))));
      lines.add(
          (random.nextBoolean()
                  ? jackson.writer()
                  : jackson.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII))
              .writeValueAsString(object));
    }
    files.write("t.jsonl", String.join("\n", lines));
    StoredTable table = files.open("t.jsonl");
    List<String> paths = List.of("o.s", "n", "k\"ey", "s");
    List<String> expected = new ArrayList<>();
    for (String line : lines) {
      JsonNode tree = jackson.readTree(line);
      expected.add(
          paths.stream()
              .map(path -> tree.at("/" + path.replace('.', '/')).asText("NULL"))
              .collect(Collectors.joining("|")));
    }
    assertThat(
            TableFiles.rows(
                table.select(paths.stream().mapToInt(table.schema()::indexOf).toArray()), 9999))
        .isEqualTo(expected);
  }

  @Test
  void parquetPagesAgreeWithParquetsOwnWriter() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 i; optional int64 l; optional binary s (STRING); optional boolean b; required double d;"
                + " optional group g { optional fixed_len_byte_array(9) x (DECIMAL(20,0)); } }");
    for (int round = 0; round < 16; round++) {
      Path file = folder.resolve(round + ".parquet");
      List<String> expected = new ArrayList<>();
      int distinct = 1 << random.nextInt(14);
      try (ParquetWriter<Group> out =
          ExampleParquetWriter.builder(new LocalOutputFile(file))
              .withType(schema)
              .withPageRowCountLimit(1 + random.nextInt(900))
              .withWriterVersion(WriterVersion.values()[round % 2])
              .withDictionaryEncoding(round % 8 < 6)
              .withByteStreamSplitEncoding(round == 7)
              .withDictionaryPageSize(4000)
              .withRowGroupSize(30_000L)
              .build()) {
        for (int row = 0; row < 3000; row++) {
          long n = new Random(random.nextInt(distinct) * 7919L).nextLong();
          boolean nulls = round % 3 > 0 && (row / 100 % 4 == 0 || random.nextInt(5) == 0);
          Group group = new SimpleGroup(schema).append("i", (int) n).append("d", n % 100 + 0.5);
          byte[] wide = ByteBuffer.allocate(9).put((byte) (n % 2)).putLong(n).array();
          if (!nulls) {
            group
                .append("l", n)
                .append("s", "é" + n % 1000)
                .append("b", n > 0)
                .addGroup("g")
                .append("x", Binary.fromConstantByteArray(wide));
          }
          out.write(group);
          expected.add(
              (int) n
                  + (nulls ? "|NULL|NULL|NULL|" : "|" + n + "|é" + n % 1000 + "|" + (n > 0) + "|")
                  + (n % 100 + 0.5)
                  + "|"
                  + (nulls ? "NULL" : new BigInteger(wide)));
        }
      }
      StoredTable table = new TableFiles(folder).open(round + ".parquet");
      assertThat(TableFiles.rows(table, 10_000)).isEqualTo(expected);
      assertThat(sievedByEvenI(table.select(0, 1, 2, 3, 4)))
          .isEqualTo(
              expected.stream()
                  .filter(row -> row.matches("-?\\d*[02468]\\|.*"))
                  .map(row -> row.substring(0, row.lastIndexOf('|')).replace("NULL", ""))
                  .toList());
    }
  }

  private static List<String> sievedByEvenI(StoredTable table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (TableReader reader = table.open(TableFiles.CONF)) {
      reader.sieveBy(List.of(new Sieve(0, raw -> raw % 2 == 0)));
      int odd = 0;
      while (reader.next()) {
        if (reader.row().raw(0) % 2 == 0) {
          rows.add(String.join("|", reader.row().texts()));
        } else {
          odd++;
        }
      }
      assertThat(reader.rows()).isEqualTo(table.rows());
      assertThat(odd).isLessThanOrEqualTo((int) (table.rows() - rows.size()) / 2);
    }
    return rows;
  }

  @Test
  void numbersAndTimesAgreeWithJava() {
    Fields row =
        new Fields(
            new Schema(
                List.of("d", "x", "t"),
                List.of(DataType.DOUBLE, DataType.decimal(9), DataType.TIMESTAMP)));
    ValueParser[] parsers = new ValueParser[3];
    Arrays.setAll(parsers, i -> new ValueParser(row, i, Notation.PLAIN.declared()));
    List<String> layouts =
        List.of(
            "uuuu-MM-dd'T'HH:mm:ssXXX",
            "dd/MMM/uuuu:HH:mm:ss Z",
            "EEE, d MMMM uuuu h:mm:ss a xxx",
            "d.M.uuuu HH:mm:ssX");
    for (int i = 0; i < 20_000; i++) {
      BigDecimal number =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(10));
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(random.nextLong() % 20_000_000_000L, 0, ZoneOffset.UTC);
      String written =
          time.atOffset(ZoneOffset.UTC)
              .withOffsetSameInstant(ZoneOffset.ofTotalSeconds(1800 * (random.nextInt(49) - 24)))
              .format(DateTimeFormatter.ofPattern(layouts.get(i % layouts.size()), Locale.US));
      assertThat(
              parsers[0].put(number.toPlainString())
                  && parsers[1].put(number.toPlainString())
                  && parsers[2].put(written))
          .as("%s %s", number, written)
          .isTrue();
      assertThat(Arrays.asList(row.get(0), row.get(1), row.get(2)))
          .containsExactly(Double.parseDouble(number.toString()), number.setScale(9), time);
    }
  }

  private String text() {
    return random
        .ints(random.nextInt(5), 0, PIECES.length)
        .mapToObj(i -> PIECES[i])
        .collect(Collectors.joining());
  }

  private static String quoted(String text, boolean always) {
    return always || text.matches("(?s).*[\",\r\n ].*")
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }

  /** Some of the members, in any order. */
  private Map<String, Object> shuffled(Map<String, Object> members) {
    List<String> keys = new ArrayList<>(members.keySet());
    Collections.sort(keys);
    Collections.shuffle(keys, random);
    Map<String, Object> some = new LinkedHashMap<>();
    keys.stream()
        .filter(key -> random.nextInt(5) > 0)
        .forEach(key -> some.put(key, members.get(key)));
    return some;
  }
}
