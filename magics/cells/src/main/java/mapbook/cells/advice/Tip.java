package mapbook.cells.advice;

import static j2html.TagCreator.b;
import static j2html.TagCreator.div;
import static j2html.TagCreator.text;

import j2html.tags.specialized.DivTag;
import mapbook.cells.view.Look;
import mapbook.cells.view.Piece;

/**
 * One piece of advice, in words.
 *
 * @param code what to type, or the line that the fix speaks of; may be empty
 */
record Tip(String colour, String headline, String evidence, String fix, String code) {
  Piece piece(String job) {
    String title = job + headline + ".";
    DivTag box = Look.callout(colour, b(title), text("\n" + evidence + "\n" + fix));
    if (!code.isEmpty()) {
      box.with(
          div(code)
              .withStyle(
                  "margin:3px 0 2px 16px;font-family:monospace;font-size:13px;overflow-wrap:break-word"));
    }
    String below = code.isEmpty() ? "" : "\n" + code.indent(4).stripTrailing();
    return new Piece(box, "Advice: " + title + " " + evidence + "\n" + fix + below);
  }
}
