package mapbook.cells.export;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import mapbook.api.UserError;
import mapbook.cells.view.Figures;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.Fields;

/**
 * How a column goes into a sheet, judged by all its values. If a cell would change one of them, the
 * whole column is text: a sum over a mix would skip some in silence.
 */
final class SheetColumn {
  static final long MICROS_PER_DAY = 86_400_000_000L;

  /** Excel counts a 29 February 1900, and other programs do not. */
  private static final long FIRST_DAY = LocalDate.of(1900, 3, 1).toEpochDay();

  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final int DIGITS = 15;
  private static final long DIGITS_LIMIT = 1_000_000_000_000_000L;
  private static final int CHARACTERS = 32_767;
  private static final int WIDEST = 60;

  private final String name;
  private final DataType type;
  private String misfit = "";
  private int longestText;
  private double largest;
  private boolean fractions;

  SheetColumn(String name, DataType type) {
    this.name = name;
    this.type = type;
  }

  /** Takes a value that is not NULL. {@code number} counts the rows from 1. */
  void see(Fields row, int column, long number) {
    long raw = row.raw(column);
    switch (type.kind()) {
      case TEXT -> {
        longestText = Math.max(longestText, row.length(column));
        if (row.length(column) > CHARACTERS
            && Objects.requireNonNull(row.getString(column)).length() > CHARACTERS) {
          throw new UserError(
              "In row %s, %s has more than the 32,767 characters that a cell holds. Export to .csv or .parquet, or cut it in a query with left(%2$s, 32767)."
                  .formatted(Figures.count(number), name));
        }
      }
      case INTEGER, DECIMAL -> {
        if (row.isWide(column) || raw >= DIGITS_LIMIT || raw <= -DIGITS_LIMIT) {
          BigDecimal value = row.getDecimal(column);
          largest = Math.max(largest, Math.abs(value.unscaledValue().doubleValue()));
          if (value.stripTrailingZeros().precision() > DIGITS) {
            misfit =
                "numbers of more than the 15 digits that a spreadsheet keeps; cast it to double for rounded numbers";
          }
        } else {
          largest = Math.max(largest, (double) Math.abs(raw));
        }
      }
      case DOUBLE ->
          largest =
              Double.isFinite(row.rawDouble(column))
                  ? Math.max(largest, Math.abs(row.rawDouble(column)))
                  : largest;
      case DATE -> seeDay(raw);
      case TIME -> seeTime(raw);
      case TIMESTAMP -> {
        seeDay(Math.floorDiv(raw, MICROS_PER_DAY));
        seeTime(raw);
      }
      case BOOLEAN -> {}
    }
  }

  private void seeDay(long day) {
    if (day < FIRST_DAY || day > LAST_DAY) {
      misfit = "dates before March 1900 or after 9999, which a spreadsheet lacks";
    }
  }

  private void seeTime(long micros) {
    fractions |= micros % 1_000_000 != 0;
    if (micros % 1000 != 0) {
      misfit = "times finer than the milliseconds that a spreadsheet keeps";
    }
  }

  boolean isText() {
    return type.kind() == DataType.Kind.TEXT || !misfit.isEmpty();
  }

  Optional<String> note() {
    return misfit.isEmpty()
        ? Optional.empty()
        : Optional.of("The column " + name + " is saved as text, as it has " + misfit + ".");
  }

  /** A spreadsheet's code for showing the cells. "General" turns to exponents at 12 digits. */
  String numberFormat() {
    if (isText()) {
      return "@";
    }
    String seconds = fractions ? "hh:mm:ss.000" : "hh:mm:ss";
    return switch (type.kind()) {
      case INTEGER, DECIMAL ->
          type.scale() <= 0 ? "0" : "0." + "0".repeat(Math.min(30, type.scale()));
      case DOUBLE -> largest >= 1e11 && largest < DIGITS_LIMIT ? "0.0#########" : "General";
      case DATE -> "yyyy\\-mm\\-dd";
      case TIME -> seconds;
      case TIMESTAMP -> "yyyy\\-mm\\-dd\\ " + seconds;
      case BOOLEAN, TEXT -> "General";
    };
  }

  /** In characters. A number or a date that does not fit shows as ####. */
  int width() {
    int digits = (int) Math.log10(Math.max(1, largest)) + 1;
    int values =
        switch (type.kind()) {
          case TEXT -> longestText;
          case INTEGER, DECIMAL -> Math.max(digits, type.scale() + 1) + 2;
          case DOUBLE -> largest >= 1e11 ? 18 : 12;
          case TIMESTAMP -> isText() ? 26 : fractions ? 23 : 19;
          case TIME -> isText() ? 15 : 12;
          case DATE, BOOLEAN -> 10;
        };
    return Math.min(WIDEST, Math.max(name.length() + 1, values)) + 2;
  }
}
