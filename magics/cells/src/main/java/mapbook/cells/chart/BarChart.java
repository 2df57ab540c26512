package mapbook.cells.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mapbook.cells.chart.Drawing.Anchor;
import mapbook.cells.view.Figures;

/** Bars for each key, in the table's order. They lie flat, so that their labels read level. */
final class BarChart {
  static final int USUAL_BARS = 30;
  static final int MOST_BARS = 200;

  /** Wider labels stand above their bars, where a phone has room for them too. */
  private static final int LABEL_ROOM = 140;

  private static final int BAR = 16;

  private final ChartData data;
  private final boolean stacked;
  private final List<String> labels;
  private final boolean above;

  /** For each key, a stack, or else one for each series that has a row there. */
  private final List<List<Stack>> groups = new ArrayList<>();

  /** The figure at the end of each stack. */
  private final List<String> figures;

  private record Part(int series, double value, String text) {}

  private record Stack(List<Part> parts) {
    double[] values() {
      return parts.stream().mapToDouble(Part::value).toArray();
    }

    String text() {
      return parts.size() == 1
          ? parts.get(0).text
          : Series.spell(Arrays.stream(values()).filter(Double::isFinite).sum());
    }
  }

  private BarChart(ChartData data, int[] keys) {
    this.data = data;
    stacked = data.options().stacked && data.series().size() > 1;
    labels = IntStream.of(keys).mapToObj(data.x()::label).toList();
    above = Labels.widest(labels) > LABEL_ROOM;
    Map<Integer, List<Part>> parts = new LinkedHashMap<>();
    IntStream.of(keys).forEach(key -> parts.put(key, new ArrayList<>()));
    for (int s = 0; s < data.series().size(); s++) {
      Series one = data.series().get(s);
      for (int i = 0; i < one.size(); i++) {
        List<Part> ofKey = parts.get(one.keys()[i]);
        if (ofKey != null) {
          ofKey.add(new Part(s, one.values()[i], one.text().apply(i)));
        }
      }
    }
    for (List<Part> ofKey : parts.values()) {
      groups.add(
          stacked
              ? List.of(new Stack(ofKey))
              : ofKey.stream().map(part -> new Stack(List.of(part))).toList());
    }
    figures = Series.labels(stacks().map(Stack::text).toList());
  }

  private Stream<Stack> stacks() {
    return groups.stream().flatMap(List::stream);
  }

  /** Of more keys than {@code --top}, the largest are drawn, in descending order. */
  static Chart of(ChartData data) {
    data.addUpRepeats();
    data.keepSeries(Pen.ALL.size(), "series");
    int[] keys = keys(data);
    if (keys.length == 0) {
      return Chart.empty(data.title(), data.notes());
    }
    BarChart bars = new BarChart(data, keys);
    double[] values =
        bars.stacks().flatMapToDouble(stack -> Arrays.stream(stack.values())).toArray();
    if (data.options().log && Arrays.stream(values).anyMatch(value -> value <= 0)) {
      data.notes().add("A value at or below zero has no bar on a log scale.");
    }
    long missing = Arrays.stream(values).filter(value -> !Double.isFinite(value)).count();
    if (bars.stacked && missing > 0) {
      data.notes().add(ChartData.missing(missing, "part"));
    }
    return new Chart(data.title(), bars.summary(), data.notes(), bars.height(), bars::draw)
        .withLegend(data.byName(), data.series(), Chart.Key.BAR);
  }

  private static int[] keys(ChartData data) {
    Positions x = data.x();
    int most = data.options().top();
    Series total = Series.sum("", data.series());
    if (total.size() <= most) {
      boolean mayBeDates =
          x.kind() == Positions.Kind.LABEL && x.size() <= 12 && x.size() == total.size();
      if (mayBeDates) {
        x.orderDates();
      }
      return mayBeDates ? x.inOrder() : total.keys();
    }
    double[] sizes = total.values();
    // A great loss is as large as a great gain.
    int[] largest = ChartData.largest(Arrays.stream(sizes).map(Math::abs).toArray(), most);
    boolean signed = Arrays.stream(sizes).anyMatch(size -> size < 0);
    String of =
        data.byName().isEmpty()
            ? Figures.count(x.size(), "row")
            : Figures.count(x.size()) + " by " + x.name();
    data.notes()
        .add("The " + most + (signed ? " furthest from zero of " : " largest of ") + of + ".");
    return IntStream.of(
            ChartData.largest(IntStream.of(largest).mapToDouble(key -> sizes[key]).toArray(), most))
        .map(i -> total.keys()[largest[i]])
        .toArray();
  }

  private int height() {
    int between = (figures.size() > groups.size() ? 10 : 5) + (above ? Drawing.LINE : 0);
    return figures.size() * BAR + groups.size() * between + 4 + Plot.BELOW;
  }

  private void draw(Drawing drawing, double top, double bottom) {
    double floor = bottom - Plot.BELOW;
    double between = (floor - top - 4 - figures.size() * BAR) / groups.size();
    double left = above ? Chart.EDGE : Labels.widest(labels) + 10;
    double right = Math.max(left + 20, drawing.width() - Labels.widest(figures) - 7);
    double[] ends =
        stacks()
            .flatMapToDouble(stack -> Stacks.ends(stack.values()))
            .filter(data::onScale)
            .toArray();
    Axis axis =
        Axis.ofLengths(
            data.yName(), ends, data.options().log, Math.max(3, (int) (right - left) / 70));
    DoubleUnaryOperator place = value -> left + axis.fraction(value) * (right - left);
    double zero = place.applyAsDouble(axis.base());
    drawing.rule(left, floor, right, floor, Ink.AXIS);
    Plot.drawBelow(drawing, axis, left, right, floor);
    if (!above) {
      drawing.rule(zero, top + 2, zero, floor, Ink.AXIS);
    }
    List<String> shown = Labels.fitAll(labels, drawing.width() - 2 * Chart.EDGE);
    int bars = 0;
    for (int key = 0; key < groups.size(); key++) {
      double y = top + 2 + key * between + (between + (above ? Drawing.LINE : 0)) / 2 + bars * BAR;
      double middle = y + groups.get(key).size() * BAR / 2.0;
      drawing.add(
          above
              ? new Drawing.Text(shown.get(key), Chart.EDGE, y - 4, Anchor.START, "#" + (key + 1))
              : new Drawing.Text(
                  shown.get(key), left - 8, middle + 4.5, Anchor.END, "#" + (key + 1)));
      for (Stack stack : groups.get(key)) {
        double end = draw(drawing, stack, new Stacks(axis.base(), stacked), place, y);
        double x = Math.max(zero, end) + 5;
        drawing.text(
            Labels.fit(figures.get(bars++), drawing.width() - x), x, y + 12.5, Anchor.START);
        y += BAR;
      }
    }
  }

  /** Returns how far right it reaches. */
  private double draw(
      Drawing drawing, Stack stack, Stacks ends, DoubleUnaryOperator place, double y) {
    double end = 0;
    for (Part part : stack.parts) {
      if (data.onScale(part.value) && part.value != 0) {
        double from = place.applyAsDouble(ends.start(part.value));
        double to = place.applyAsDouble(ends.add(part.value));
        drawing.add(
            new Drawing.Bar(
                Math.min(from, to),
                y + 0.5,
                Math.max(1, Math.abs(to - from)),
                BAR - 1,
                Pen.ALL.get(part.series)));
        end = Math.max(end, to);
      }
    }
    return end;
  }

  private String summary() {
    int named = Math.min(labels.size(), 5);
    StringJoiner firsts = new StringJoiner("; ");
    Iterator<String> figure = figures.iterator();
    for (int key = 0; key < named; key++) {
      StringJoiner values = new StringJoiner(", ", Labels.fit(labels.get(key), 230) + " ", "");
      for (Stack stack : groups.get(key)) {
        boolean alone = stacked || data.series().size() == 1;
        values.add(
            figure.next()
                + (alone
                    ? ""
                    : " for "
                        + Labels.fit(data.series().get(stack.parts.get(0).series).name(), 200)));
      }
      firsts.add(values.toString());
    }
    return (stacked ? "Stacked bar chart of " : "Bar chart of ")
        + Figures.count(labels.size(), "row")
        + ": "
        + firsts
        + (labels.size() > named ? "; and " + (labels.size() - named) + " more." : ".");
  }
}
