package mapbook.cells.trace;

import static j2html.TagCreator.b;
import static j2html.TagCreator.div;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Grid;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.jobs.trace.Trace;
import mapbook.jobs.trace.Trace.Lane;
import mapbook.tasks.trace.Step;
import org.apache.hadoop.mapreduce.TaskCounter;

/** A job's records on their way through the phases, from top to bottom, with a box per task. */
public final class TraceView {
  private final Trace trace;
  private final Chips chips;
  private final List<Piece> stages = new ArrayList<>();

  private TraceView(Trace trace) {
    this.trace = trace;
    this.chips = new Chips(trace);
  }

  public static Piece of(Trace trace) {
    return new TraceView(trace).draw();
  }

  private Piece draw() {
    String named = trace.named();
    if (named != null && trace.maps().isEmpty() && trace.reduces().isEmpty()) {
      return Piece.note(
          Look.WARM,
          "No mapper emitted the key \"%s\". It must match exactly; --trace shows what keys look like."
              .formatted(Grid.legible(named)));
    }
    int maps = trace.job().plan().maps();
    int reduces = trace.job().plan().reduces();
    String splits =
        maps == 1
            ? "The input is one split, for one map task."
            : "The input is cut into " + Figures.count(maps, "split") + ", one per map task.";
    stage("Split", splits, trace.maps(), this::split);
    String mapped = reduces == 0 ? ", which are the output: there is no reducer." : ".";
    stage(
        "Map",
        "Each record becomes (key, value) pairs" + mapped,
        Stream.concat(trace.maps().stream().map(this::map), otherMaps().stream()));
    if (!trace.combines().isEmpty()) {
      String why = "Each map task merges its own pairs, so that fewer have to travel.";
      stage("Combine", why, trace.combines(), this::combine);
    }
    if (reduces == 1) {
      stage("Partition", "There is one reducer, so every key goes to it.", List.of(), this::keys);
    } else if (reduces > 1) {
      String how =
          "Each key is assigned to one of the "
              + reduces
              + " reducers."
              + (trace.reduces().size() < reduces
                  ? " " + trace.reduces().size() + " of them are shown."
                  : "");
      stage("Partition", how, trace.reduces(), this::keys);
    }
    if (reduces > 0) {
      String how = "A reducer fetches its pairs from all map tasks, sorted and grouped by key.";
      stage("Shuffle and sort", how, trace.reduces(), this::groups);
      stage("Reduce", "Each group becomes output.", trace.reduces(), this::reduce);
    }
    Piece scope = scope();
    Piece body = Piece.of(stages);
    return new Piece(
        div(div(scope.html()).withStyle("margin-bottom:8px"), body.html())
            .withStyle("margin:10px 0;font-size:13px;overflow-wrap:break-word"),
        scope.text() + "\n" + body.text());
  }

  private Piece scope() {
    String name = Grid.legible(trace.job().plan().name());
    List<Piece> parts =
        new ArrayList<>(List.of(new Piece(b("Trace of " + name), "Trace of " + name)));
    if (trace.whole()) {
      parts.add(Chips.muted("· every record of this run"));
    } else {
      long records = trace.job().counters().get(TaskCounter.MAP_INPUT_RECORDS);
      String follows = trace.keys().isEmpty() ? "" : ", following";
      parts.add(Chips.muted("· a sample of " + Figures.count(records, "record") + follows));
      trace.keys().forEach(key -> parts.add(chips.key(key)));
      if (trace.named() == null) {
        parts.add(Chips.unbroken("· or pick one with --trace-key"));
      }
    }
    return Chips.row(parts);
  }

  private Optional<Card> otherMaps() {
    int others = trace.job().plan().maps() - trace.maps().size();
    if (trace.whole() || others == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Card(Figures.count(others, "other map task"))
            .line(
                trace
                    .elsewhere()
                    .map(counts -> totals("In all:", counts))
                    .orElseGet(() -> Chips.muted("Their pairs are in the reducers' groups too."))));
  }

  private Piece totals(String lead, Map<String, OptionalLong> counts) {
    List<Piece> totals = new ArrayList<>(List.of(Chips.muted(lead)));
    counts.forEach(
        (key, count) -> {
          totals.add(chips.key(key));
          totals.add(
              Chips.unbroken(
                  count.isPresent() ? "× " + Figures.count(count.getAsLong()) : "not counted"));
        });
    return counts.isEmpty() ? Chips.muted(lead + " none of the followed keys") : Chips.row(totals);
  }

  private void stage(String name, String what, List<Lane> lanes, Function<Lane, Card> card) {
    stage(name, what, lanes.stream().map(card));
  }

  private void stage(String name, String what, Stream<Card> boxes) {
    int number = stages.size() + 1;
    List<Piece> cards = boxes.map(Card::piece).toList();
    String badge =
        "display:inline-block;width:20px;line-height:20px;margin-right:8px;text-align:center;"
            + "border-radius:10px;font-size:12px;color:#fff;background-color:#2470c2";
    String lane =
        "display:flex;flex-wrap:wrap;margin:2px 0 2px 9px;padding:2px 0 4px 17px;"
            + "border-left:2px solid "
            + Look.RULE;
    StringBuilder text = new StringBuilder(number + ". " + name + ": " + what);
    cards.forEach(piece -> text.append('\n').append(piece.text()));
    stages.add(
        new Piece(
            div(
                div(
                    span(String.valueOf(number)).withStyle(badge),
                    b(name),
                    Look.muted(" · " + what)),
                div().with(cards.stream().map(Piece::html)).withStyle(lane)),
            text.toString()));
  }

  private Card split(Lane lane) {
    String split = Grid.legible(lane.split());
    Piece count = Chips.muted("· " + Figures.count(lane.calls(), "record"));
    return new Card("split " + lane.task()).line(Chips.row(List.of(Chips.plain(split), count)));
  }

  private Card map(Lane lane) {
    Card card = new Card("map task " + lane.task());
    for (Step step : lane.steps()) {
      String key = Grid.legible(step.key);
      String value = step.in.isEmpty() ? "" : Grid.legible(step.in.get(0).value);
      if (!isPiped(lane)) {
        card.record(key, value, chips.pairs(step.out, step.given));
      } else if (trace.named() == null) {
        card.record(key, value, null);
      }
    }
    loose(card, lane);
    if (!trace.whole() && !trace.keys().isEmpty()) {
      card.line(totals("In the whole split:", lane.emitted()));
    }
    return card;
  }

  private Card combine(Lane lane) {
    Card card = new Card("map task " + lane.task());
    for (Step step : lane.steps()) {
      if (isPiped(lane)) {
        card.line(chips.group(step));
      } else {
        card.arrow(chips.group(step), chips.pairs(step.out, step.given));
      }
    }
    return loose(card, lane);
  }

  private Card keys(Lane lane) {
    List<Piece> keys = lane.steps().stream().map(step -> chips.key(step.key)).toList();
    List<Piece> line = new ArrayList<>(keys);
    if (lane.calls() > keys.size()) {
      line.add(Chips.unbroken("and " + Figures.count(lane.calls() - keys.size()) + " more"));
    }
    return new Card("to reducer " + lane.task())
        .line(line.isEmpty() ? Chips.muted("no keys") : Chips.row(line));
  }

  private Card groups(Lane lane) {
    Card card = new Card("reducer " + lane.task() + " · " + Figures.count(lane.calls(), "group"));
    lane.steps().forEach(step -> card.line(chips.group(step)));
    if (!trace.whole() && lane.largest().taken > trace.job().plan().maps()) {
      Step largest = lane.largest();
      Piece size = Chips.muted("with " + Figures.count(largest.taken, "value"));
      card.line(Chips.row(List.of(Chips.muted("Its largest:"), chips.key(largest.key), size)));
    }
    return card;
  }

  private Card reduce(Lane lane) {
    Card card = new Card("reducer " + lane.task());
    if (!isPiped(lane)) {
      for (Step step : lane.steps()) {
        card.arrow(chips.key(step.key), chips.pairs(step.out, step.given));
      }
    }
    return lane.calls() + lane.looseCount() == 0
        ? card.line(Chips.muted("nothing"))
        : loose(card, lane);
  }

  /** Whether all output came apart from the calls, as that of a script or of cleanup does. */
  private static boolean isPiped(Lane lane) {
    return lane.looseCount() > 0 && lane.steps().stream().allMatch(step -> step.given == 0);
  }

  private Card loose(Card card, Lane lane) {
    if (lane.looseCount() == 0) {
      return card;
    }
    Piece lead = Chips.muted(isPiped(lane) ? "→" : "In setup or cleanup →");
    return card.line(Chips.row(List.of(lead, chips.pairs(lane.loose(), lane.looseCount()))));
  }
}
