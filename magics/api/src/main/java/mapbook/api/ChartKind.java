package mapbook.api;

import java.util.Locale;

/** The charts that a table can be drawn as. */
public enum ChartKind {
  BAR,
  LINE,
  HISTOGRAM,
  SCATTER,
  HEATMAP,
  /** Frequency against rank, on logarithmic axes. */
  ZIPF;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
