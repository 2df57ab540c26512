package mapbook.kernel.report;

/** How much of a notebook a report shows. */
public enum Detail {
  ALL,
  NO_CODE,
  /** Prose, tables and charts, and nothing of how they were worked out. */
  RESULTS
}
