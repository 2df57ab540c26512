package mapbook.tasks.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberTextTest {
  private static final int ROUNDS = Integer.getInteger("tries", 10_000);

  private final Random random = new Random(18);
  private NumberText number = new NumberText(Notation.PLAIN);

  @Test
  void doublesAgreeWithJavaHoweverTheyArePrinted() {
    for (int round = 0; round < ROUNDS; round++) {
      for (String text : printings()) {
        assertThat(read(text)).as(text).isTrue();
        assertThat(number.toDouble()).as(text).isEqualTo(Double.parseDouble(text));
      }
    }
  }

  /** A plus sign sends a number the long way, through the pattern and BigDecimal. */
  @Test
  void theShortWayFindsWhatTheLongWayFinds() {
    for (int round = 0; round < ROUNDS; round++) {
      for (String text : printings()) {
        String unsigned = text.replaceFirst("^-", "");
        assertThat(facts(unsigned)).as(unsigned).isNotEmpty().isEqualTo(facts("+" + unsigned));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Notation.Mark.class)
  void bothWaysTakeTheSameMarksAndLeadingZeros(Notation.Mark mark) {
    String[] pieces = {"0", "1", "000", "123", "45", "987654321", ",", ".", ",500", ".250", "e"};
    Notation found = Notation.PLAIN.numbers(mark, "");
    for (Notation notation : List.of(found, found.declared())) {
      number = new NumberText(notation);
      for (int round = 0; round < ROUNDS; round++) {
        String text =
            random
                .ints(1 + random.nextInt(7), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
        assertThat(facts(text)).as(text).isEqualTo(facts("+" + text));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e", "1e+", "e5", "1.e5", "1e5.0", "1e1234", "1f5", "01e5", "1e-x", "-"})
  void aBrokenExponentIsNoNumber(String text) {
    assertThat(read(text)).isFalse();
  }

  private List<Object> facts(String text) {
    if (!read(text)) {
      return List.of();
    }
    Fields row = new Fields(Schema.of("", DataType.decimal(3)));
    return Arrays.asList(
        number.isFloating(),
        number.scale(),
        number.wholeDigits(),
        number.fitsLong(),
        number.fitsDouble(),
        number.toDouble(),
        number.setExact(row, 0, 3) ? row.get(0) : null);
  }

  private List<String> printings() {
    int spread = random.nextBoolean() ? 20 : 300;
    double value = random.nextGaussian() * Math.pow(10, random.nextInt(2 * spread) - spread);
    // The hardest to round lie just beside the middle of two doubles.
    BigDecimal middle =
        new BigDecimal(value).add(new BigDecimal(Math.nextUp(value))).divide(BigDecimal.valueOf(2));
    RoundingMode side = random.nextBoolean() ? RoundingMode.UP : RoundingMode.DOWN;
    long digits = random.nextLong() >> random.nextInt(16);
    return List.of(
        Double.toString(value),
        String.format(Locale.ROOT, "%." + random.nextInt(20) + "e", value),
        middle.round(new MathContext(16 + random.nextInt(6), side)).toString(),
        BigDecimal.valueOf(digits, random.nextInt(30)).toPlainString(),
        Long.toUnsignedString(digits));
  }

  private boolean read(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return number.read(bytes, 0, bytes.length);
  }
}
