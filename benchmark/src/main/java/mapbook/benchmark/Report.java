package mapbook.benchmark;

import java.util.Locale;

/** Prints the results as a Markdown table, a row at a time. */
final class Report {
  private boolean agreed = true;

  Report() {
    System.out.println("| Work | Mapbook | Peer | Peer's time | Ratio | Answers |");
    System.out.println("|---|--:|---|--:|--:|---|");
  }

  void row(String work, Timing ours, Timing peer) {
    double ratio = peer.millis() / ours.millis();
    boolean same = ours.answer().equals(peer.answer());
    agreed &= same;

    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %s | %.2fx | %s |%n",
        work.replace("|", "\\|"),
        time(ours),
        peer.tool(),
        time(peer),
        ratio,
        same ? "agree" : "DIFFER: " + ours.answer() + " and " + peer.answer());
  }

  boolean agreed() {
    return agreed;
  }

  private static String time(Timing timing) {
    String format = timing.millis() < 10 ? "%.1f ms" : "%,.0f ms";
    return String.format(Locale.ROOT, format, timing.millis());
  }
}
