package mapbook.sql.query;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Made-up queries against DuckDB. For a longer search: -Dmapbook.seeds=500. */
class RandomQueriesTest {
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("mapbook.seeds", 10));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void giveDuckDbsRows(int seed, @TempDir Path folder) throws Exception {
    try (TwoEngines engines = new TwoEngines(folder)) {
      Shop.fill(engines, seed);
      if (seed % 2 == 1) {
        engines.addParquet("a", "from a");
        engines.addParquet("b", "from b");
      }
      RandomQueries queries = new RandomQueries(seed);
      for (int i = 0; i < 12; i++) {
        engines.assertAgree(
            queries.query(),
            List.of(
                    TwoEngines.Mode.USUAL,
                    TwoEngines.Mode.CRAMPED,
                    TwoEngines.Mode.USUAL,
                    TwoEngines.Mode.TEXTBOOK)
                .get(i % 4));
      }
    }
  }
}
