package mapbook.cells.view;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;

import j2html.tags.DomContent;
import j2html.tags.specialized.DivTag;

/**
 * The look that all views share. Styles are inline, because JupyterLab removes style sheets from an
 * untrusted notebook, and colours are translucent or mid-toned, so that they suit light and dark.
 */
public final class Look {
  public static final String ACCENT = "#3b82d6";
  public static final String GOOD = "#2e9e5b";
  public static final String BAD = "#e0524d";
  public static final String WARM = "#c9820e";
  public static final String RULE = "rgba(128,128,128,0.3)";
  public static final String WASH = "rgba(128,128,128,0.12)";
  public static final String MUTED = "opacity:0.7;";

  /**
   * Breaks long words. An untrusted notebook keeps only the first way, which breaks short ones too.
   */
  public static final String BREAKING = "word-break:break-all;word-break:break-word;";

  /** The class of what a report of results keeps of a view. */
  public static final String RESULT = "mapbook-result";

  public static final String NOTE = "mapbook-note";
  public static final String CAPTION = "mapbook-caption";

  private Look() {}

  /** The outermost element of a view. Its classes keep MathJax away from users' dollar signs. */
  public static DivTag view(DomContent... content) {
    return div(content)
        .withClass("mapbook tex2jax_ignore mathjax_ignore")
        .withStyle("line-height:1.45;overflow-wrap:break-word");
  }

  public static DomContent muted(String text) {
    return span(text).withStyle(MUTED);
  }

  public static DomContent folded(String title, DomContent... content) {
    return details(summary(title).withStyle("cursor:pointer;" + MUTED))
        .with(content)
        .withStyle("margin:6px 0");
  }

  /** A sentence set off by a coloured edge. */
  public static DivTag callout(String colour, DomContent... content) {
    return div(content)
        .withStyle(
            "margin:6px 0;padding:4px 10px;max-width:720px;white-space:pre-wrap;border-left:3px solid "
                + colour
                + ";background-color:"
                + WASH);
  }

  /** A box that has its usual width where there is room, and else shrinks as far as the least. */
  public static DivTag elastic(int least, int usual, DomContent... content) {
    return div(content)
        .withStyle("display:grid;grid-template-columns:minmax(" + least + "px," + usual + "px)");
  }

  /** A bar filled from 0 to 1. */
  public static DomContent meter(double share, String colour, int pixels) {
    long filled = Math.round(Math.max(0, Math.min(1, share)) * 100);
    return span(span()
            .withStyle(
                "display:block;height:8px;border-radius:4px;width:"
                    + filled
                    + "%;background-color:"
                    + colour))
        .withStyle(
            "display:inline-block;height:8px;border-radius:4px;max-width:40%;width:"
                + pixels
                + "px;background-color:"
                + RULE);
  }
}
