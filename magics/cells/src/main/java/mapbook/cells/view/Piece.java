package mapbook.cells.view;

import static j2html.TagCreator.div;

import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Collectors;
import mapbook.api.Output;

/** A part of a view, as HTML and as the plain text that says the same. */
public record Piece(DomContent html, String text) {
  public static Piece of(List<Piece> pieces) {
    return new Piece(
        div().with(pieces.stream().map(Piece::html)),
        pieces.stream()
            .map(Piece::text)
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining("\n")));
  }

  public static Piece note(String colour, String sentence) {
    return new Piece(
        Look.callout(colour, j2html.TagCreator.text(sentence)).withClass(Look.NOTE), sentence);
  }

  public static Piece caption(String text) {
    return new Piece(
        div(Look.muted(text)).withClass(Look.CAPTION).withStyle("margin:2px 0 6px"), text);
  }

  /** The same, marked as what a reader came for, and not as how it was worked out. */
  public Piece asResult() {
    return new Piece(div(html).withClass(Look.RESULT), text);
  }

  public Output output() {
    return Output.html(Look.view(html).render(), text);
  }
}
