package mapbook.sql.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import mapbook.sql.query.TwoEngines.Mode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scan of a Parquet file passes over rows, and the query must not miss one of them. */
class SievesTest {
  private static final int ROWS = 10_000;

  private static TwoEngines engines;

  @BeforeAll
  static void write(@TempDir Path folder) throws Exception {
    engines = new TwoEngines(folder);
    engines.addParquet(
        "t",
        """
        select range id, nullif(range * 7 %% 100, 13) k, 9007199254740990 + range %% 6 big,
          ['-0.0', '0', 'nan', '-inf', '1.5', '-2.5', null][range %% 7 + 1]::double x,
          (range %% 900 / 100 - 3)::decimal(9,2) price,
          (range %% 50 * if(range = 5001, 1e19, 1))::decimal(30,1) wide,
          date '1969-12-20' + (range %% 30)::int d,
          (timestamp '1969-12-31' + to_hours(range %% 70))::timestamp_ns stamp,
          range %% 3 = 0 ok, nullif('w' || range %% 5, 'w0') word
        from range(%d)"""
            .formatted(ROWS));
    engines.addParquet("few", "from (values (7, 1), (14, 2), (14, 3), (null, 4)) v(k, n)");
  }

  @AfterAll
  static void close() throws Exception {
    engines.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k = 14",
        "k <> 14",
        "20 > k and 10 <= k",
        "k < 5 or k > 95",
        "not (k > 5 and id > 100)",
        "k > 97.5",
        "k is null",
        "k > 100",
        "big > 9007199254740992",
        "big < 9007199254740993",
        "x >= 0",
        "x <= 0",
        "x > 1e300",
        "x < 'nan'::double",
        "price between -1 and -0.5",
        "price > 5.955",
        "wide > 48",
        "wide < 20000000000000000000 and k < 10",
        "d < date '1969-12-25' + interval 2 day",
        "date '1970-01-03' - interval 1 day <= d",
        "d < timestamp '1969-12-25 12:00:00'",
        "d >= timestamp '1970-01-05 00:00:01'",
        "stamp > date '1970-01-02'",
        "ok = true and word = 'w2' and id > 8190",
        "word > 'w3'",
        "k in (select k from few)",
        "k not in (select k from few where k > 0)",
        "not exists (select 1 from few where few.k = t.k) and id < 50",
        "id < 20 or k in (select k from few)"
      })
  void aFilterKeepsDuckDbsRows(String condition) throws Exception {
    engines.assertAgree("select id, k, word from t where " + condition, Mode.USUAL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"join", "left join", "right join", "full join"})
  void aJoinKeepsDuckDbsRows(String join) throws Exception {
    for (String equal : new String[] {"=", "is not distinct from"}) {
      engines.assertAgree(
          "select id, n, word from t %s few on t.k %s few.k and id > 500".formatted(join, equal),
          Mode.USUAL);
    }
  }

  @Test
  void rowsThatArePassedOverCountAsRead() throws Exception {
    engines.assertAgree("select count(*) from t where id = 4095", Mode.USUAL);
    assertThat(engines.jobs.get(0).counters().named("MAP_INPUT_RECORDS")).isEqualTo(ROWS);
  }
}
