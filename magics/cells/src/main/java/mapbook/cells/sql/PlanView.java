package mapbook.cells.sql;

import static j2html.TagCreator.b;
import static j2html.TagCreator.div;
import static j2html.TagCreator.span;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mapbook.cells.view.Figures;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;
import mapbook.sql.plan.Relation;
import mapbook.sql.plan.Stage;
import mapbook.tasks.table.Schema;

/** A query's jobs: what each maps, shuffles by and reduces. */
final class PlanView {
  private PlanView() {}

  static Piece of(List<Stage> stages) {
    List<Piece> pieces =
        new ArrayList<>(
            stages.stream().map(stage -> job(stage, stage.number == stages.size())).toList());
    boolean joins = stages.stream().anyMatch(stage -> stage.name.contains("join"));
    pieces.add(
        Piece.caption(
            "Nothing was run."
                + (joins
                    ? " A run may join otherwise, once it has seen how large each side is."
                    : "")));
    return Piece.of(pieces);
  }

  private static Piece job(Stage stage, boolean last) {
    List<Piece> phases =
        new ArrayList<>(
            List.of(
                phase("Map", Look.ACCENT, stage.inputs.stream().map(PlanView::input).toList(), 3)));
    if (stage.reducers > 0) {
      phases.add(
          phase(
              "Shuffle",
              Look.WARM,
              List.of(
                  steps(List.of(stage.shuffle, "to " + Figures.count(stage.reducers, "reducer")))),
              1));
      phases.add(phase("Reduce", Look.GOOD, List.of(steps(stage.reduceSteps)), 3));
    }
    String title = "Job " + stage.number;
    String writes =
        (last ? "The result: " : "Writes: ")
            + (stage.output.size() == 0
                ? "rows without columns"
                : String.join(", ", stage.output.names()));
    DomContent html =
        div(
                div(b(title), span(" · " + stage.name)),
                div()
                    .with(phases.stream().map(Piece::html))
                    .withStyle("display:flex;flex-wrap:wrap;margin-top:4px"),
                div(Look.muted(writes)))
            .withStyle("margin:4px 0 14px;max-width:960px");
    return new Piece(
        html,
        title
            + " · "
            + stage.name
            + "\n"
            + phases.stream().map(Piece::text).collect(Collectors.joining("\n"))
            + "\n  "
            + writes);
  }

  private static Piece input(Stage.Input input) {
    Relation from = input.read().from();
    Schema schema =
        from instanceof Relation.Stored stored ? stored.table().schema() : ((Stage) from).output;
    String columns =
        input.read().columns().stream().map(schema::name).collect(Collectors.joining(", "));
    String reads = "read " + (columns.isEmpty() ? "" : columns + " from ") + from.label();
    return steps(Stream.concat(Stream.of(reads), input.steps().stream()).toList());
  }

  private static Piece steps(List<String> sentences) {
    return new Piece(
        div()
            .with(
                sentences.stream()
                    .map(
                        sentence ->
                            div(sentence)
                                .withStyle("padding-left:14px;text-indent:-14px;margin:2px 0")))
            .withStyle("margin-bottom:6px"),
        sentences.stream().map(sentence -> "    " + sentence).collect(Collectors.joining("\n")));
  }

  private static Piece phase(String name, String colour, List<Piece> parts, int share) {
    Piece body = Piece.of(parts);
    DomContent html =
        div(div((name.equals("Map") ? "" : "→ ") + name).withStyle("font-weight:600"), body.html())
            .withStyle(
                "flex:"
                    + share
                    + " 1 "
                    + (90 + 40 * share)
                    + "px;margin:0 8px 6px 0;padding:4px 10px 0;overflow-wrap:anywhere;border-radius:6px;border:1px solid "
                    + Look.RULE
                    + ";border-top:3px solid "
                    + colour);
    return new Piece(html, "  " + name + "\n" + body.text());
  }
}
