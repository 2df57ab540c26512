package mapbook.cells.export;

import java.util.Locale;

/** The kinds of file that a table can be saved as. */
enum Format {
  CSV,
  TSV,
  JSON,
  XLSX,
  PARQUET;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
