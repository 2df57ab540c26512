package mapbook.cells.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          total     | 1.513718692E7 4940943.579999995 3.0 | 15,137,186.92 4,940,943.58 3.00
          total     | 0.30000000000000004 -1234.5         | 0.3 -1,234.5
          total     | 123456789012.34 5.6E10              | 123,456,789,012.34 56,000,000,000.00
          total     | 12345678901234567890123.45          | 12,345,678,901,234,567,890,123.45
          mean      | 12.34567891000001 3.3333333333333335 | 12.346 3.333
          price     | 9.50 10.00                          | 9.50 10.00
          latitude  | 59.913868 10.75                     | 59.913868 10.750000
          mean      | 25.522005853257337 1033.3333333333333 | 25.52 1,033.33
          rank      | 0.3333333333333333 0.0037512345678912 | 0.333333 0.003751
          ratio     | 1.0000001333333333 1.0000002333333333 | 1.0000001 1.0000002
          rest      | 5.551115123125783E-17 1.5 1.0E300   | 5.551e-17 1.5 1e300
          rest      | NaN Infinity 2.5 -0.0               | NaN Infinity 2.5 0.0
          requests  | 9007199254740993 3000               | 9,007,199,254,740,993 3,000
          count     | 1999 2025                           | 1,999 2,025
          born      | 1999 2025                           | 1999 2025
          l_orderkey| 600000                              | 600000
          userID    | 600000                              | 600000
          zip_code  | 90210                               | 90210
          paid      | 90210                               | 90,210
          """)
  void aColumnReadsAsPeopleWriteIt(String name, String given, String shown) {
    assertThat(Numbers.column(name, List.of(given.split(" ")))).containsExactly(shown.split(" "));
  }
}
