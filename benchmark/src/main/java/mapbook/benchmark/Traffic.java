package mapbook.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The same made-up requests to a web site in three formats, each of over 200 MB. */
record Traffic(Path csv, Path json, Path log) {
  private static final int REQUESTS = 1_400_000;
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ROOT);
  private static final List<String> SECTIONS =
      List.of("shop", "blog", "static/img", "api/v2/orders", "help");
  private static final List<String> METHODS = List.of("GET", "GET", "GET", "GET", "POST", "HEAD");
  private static final List<Integer> STATUSES =
      List.of(200, 200, 200, 200, 200, 301, 304, 404, 500);
  private static final List<String> AGENTS =
      List.of(
          "Mozilla/5.0 (X11; Linux x86_64; rv:%d.0) Gecko/20100101 Firefox",
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0",
          "Mozilla/5.0 (iPhone; CPU iPhone OS 17_%d like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)",
          "curl/8.%d");

  static Traffic write(Path folder) throws IOException {
    Traffic files =
        new Traffic(
            folder.resolve("traffic.csv"),
            folder.resolve("traffic.jsonl"),
            folder.resolve("traffic.log"));
    Random random = new Random(1);
    OffsetDateTime time = OffsetDateTime.parse("2026-03-01T00:00:00Z");
    try (Writer csv = Files.newBufferedWriter(files.csv);
        Writer json = Files.newBufferedWriter(files.json);
        Writer log = Files.newBufferedWriter(files.log)) {
      csv.write("client,time,method,path,status,bytes,referrer,agent\n");
      for (int i = 0; i < REQUESTS; i++) {
        time = time.plusSeconds(random.nextInt(3));
        String client =
            "10." + random.nextInt(4) + "." + random.nextInt(256) + "." + random.nextInt(256);
        Object[] fields = {
          client,
          DateTimeFormatter.ISO_INSTANT.format(time),
          pick(METHODS, random),
          path(random),
          pick(STATUSES, random),
          random.nextInt(1 << random.nextInt(4, 20)),
          "https://www.example.com" + path(random),
          pick(AGENTS, random).formatted(random.nextInt(130))
        };
        csv.write("%s,%s,%s,%s,%s,%s,%s,\"%s\"\n".formatted(fields));
        json.write(
            "{\"client\":\"%s\",\"time\":\"%s\",\"method\":\"%s\",\"path\":\"%s\",\"status\":%s,\"bytes\":%s,\"referrer\":\"%s\",\"agent\":\"%s\"}\n"
                .formatted(fields));
        fields[1] = LOG_TIME.format(time);
        log.write("%s - - [%s] \"%s %s HTTP/1.1\" %s %s \"%s\" \"%s\"\n".formatted(fields));
      }
    }
    return files;
  }

  private static String path(Random random) {
    return "/"
        + pick(SECTIONS, random)
        + "/"
        + Integer.toString(random.nextInt(1 << random.nextInt(4, 18)), 36);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
