package mapbook.cells.counters;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.advice.Setup;
import mapbook.jobs.model.JobCounters.Count;
import mapbook.jobs.model.JobSnapshot;

/** A job's counters, as pictures and as a list. */
public final class CountersView {
  private static final int OWN_IN_BRIEF = 24;
  private static final int MOST = 400;

  private CountersView() {}

  /** The counters that tell the story, then advice, with the rest folded away. */
  public static Piece brief(JobSnapshot job, List<Piece> advice) {
    List<Piece> pieces = pictures(job, OWN_IN_BRIEF);
    pieces.addAll(advice);
    List<Piece> rest = new ArrayList<>();
    TaskViews.timeline(job).ifPresent(rest::add);
    rest.add(list(job));
    pieces.add(new Piece(Look.folded("All counters and tasks", Piece.of(rest).html()), ""));
    return Piece.of(pieces);
  }

  public static Piece full(JobSnapshot job) {
    List<Piece> pieces = pictures(job, MOST / 2);
    TaskViews.timeline(job).ifPresent(pieces::add);
    pieces.add(list(job));
    return Piece.of(pieces);
  }

  private static List<Piece> pictures(JobSnapshot job, int ownCounters) {
    List<Piece> pieces = new ArrayList<>(List.of(Flow.of(job)));
    List<Count> own = job.counters().all().stream().filter(count -> !count.builtIn()).toList();
    Map<String, List<Count>> groups =
        own.stream()
            .limit(ownCounters)
            .collect(Collectors.groupingBy(Count::group, LinkedHashMap::new, Collectors.toList()));
    groups.values().forEach(group -> pieces.add(chart(group)));
    if (own.size() > ownCounters) {
      pieces.add(
          Piece.caption(
              "The first " + ownCounters + " of the job's " + own.size() + " own counters"));
    }
    TaskViews.load(job).ifPresent(pieces::add);
    return pieces;
  }

  private static Piece chart(List<Count> group) {
    double low = (double) Math.min(0, group.stream().mapToLong(Count::value).min().orElse(0));
    double high = (double) Math.max(0, group.stream().mapToLong(Count::value).max().orElse(0));
    double span = Math.max(1, high - low);
    Bars bars = new Bars(groupName(group.get(0)));
    for (Count count : group) {
      double from = ((double) Math.min(0, count.value()) - low) / span;
      double to = ((double) Math.max(0, count.value()) - low) / span;
      bars.add(count.label(), from, to, Look.WARM, Figures.count(count.value()), "");
    }
    return bars.piece();
  }

  /** The group of an enum's counters is labelled with the enum's binary name. */
  public static String groupName(Count count) {
    String label = count.groupLabel();
    return label.matches("[\\w.]+\\$[\\w$]+|([a-z]\\w*\\.)+[A-Z]\\w*|REPL\\..*")
        ? Setup.simple(label)
        : label;
  }

  private static Piece list(JobSnapshot job) {
    Grid grid = Grid.of("counter", "name", ">value");
    List<Count> all = job.counters().all();
    String previous = "";
    for (Count count : all.subList(0, Math.min(MOST, all.size()))) {
      if (!count.group().equals(previous)) {
        grid.section(groupName(count));
      }
      grid.add(List.of(count.label(), count.name(), Figures.count(count.value())));
      previous = count.group();
    }
    String cut =
        "The first " + MOST + " of " + all.size() + "; counters() of a result has them all";
    return all.size() <= MOST ? grid.piece() : Piece.of(List.of(grid.piece(), Piece.caption(cut)));
  }
}
