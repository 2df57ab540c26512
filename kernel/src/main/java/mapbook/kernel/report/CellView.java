package mapbook.kernel.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import mapbook.kernel.ipynb.Cell;
import mapbook.kernel.ipynb.Json;
import org.jsoup.nodes.Element;

/** One cell of a report: its prose, or its code and outputs. */
final class CellView {
  private final Cell cell;
  private final Images images;
  private final Consumer<String> warnings;

  CellView(Cell cell, Path folder, Consumer<String> warnings) {
    this.cell = cell;
    this.images = new Images(folder, cell.attachments());
    this.warnings = warnings;
  }

  /** The section has no children if the cell has nothing to show. */
  Element toHtml(Detail detail) {
    Element section = new Element("section");
    if (!cell.isCode()) {
      return cell.source().isBlank() || cell.hasTag("remove-cell")
          ? section
          : section.appendChild(prose());
    }
    boolean removed = cell.hasTag("remove-cell");
    // The source of such a cell is its prose over again.
    boolean prose =
        cell.source().stripLeading().matches("(?s)%%markdown\\s.*")
            && cell.outputs().stream().anyMatch(output -> output.has("data"));
    if (detail == Detail.ALL
        && !prose
        && !removed
        && !cell.hasTag("remove-input")
        && !cell.source().isBlank()) {
      section.appendChild(Highlighter.cell(cell.source()));
    }
    boolean showOutputs = !removed && !cell.hasTag("remove-output");
    for (JsonObject output : cell.outputs()) {
      // No tag hides why a run failed.
      if (showOutputs || (output.has("traceback") && !cell.hasTag("raises-exception"))) {
        Element shown = output(output);
        section.appendChild(prose ? shown : shown.addClass("output"));
      }
    }
    return section.addClass("run");
  }

  private Element prose() {
    if (cell.type().equals("markdown")) {
      return markdown(cell.source());
    }
    String format =
        Json.text(cell.metadata(), "raw_mimetype") + Json.text(cell.metadata(), "format");
    return format.contains("text/html") ? html(cell.source()) : Terminal.toHtml(cell.source());
  }

  private Element output(JsonObject output) {
    return switch (Json.text(output, "output_type")) {
      case "stream" ->
          Terminal.toHtml(Json.text(output, "text")).addClass(Json.text(output, "name"));
      case "error" -> Terminal.toHtml(Json.errorText(output)).addClass("error");
      default -> richest(Json.object(output, "data"), Json.object(output, "metadata"));
    };
  }

  private Element richest(JsonObject data, JsonObject metadata) {
    String source = Json.text(data, "text/html");
    Element html = html(source);
    // HTML that a script would have filled is empty now, and gives way to the other forms.
    boolean hollow =
        source.contains("<script") && !html.hasText() && html.selectFirst("img, svg") == null;
    if (data.has("text/html") && !hollow) {
      return html;
    }
    Optional<String> image = Images.best(data);
    if (image.isPresent()) {
      return figure(image.get(), data, metadata);
    }
    if (data.has("text/markdown")) {
      return markdown(Json.text(data, "text/markdown"));
    }
    if (data.has("text/latex")) {
      String tex = Json.text(data, "text/latex");
      return tex.contains("$") ? markdown(tex) : Formula.toHtml(tex, true, warnings);
    }
    if (data.has("application/json")) {
      return Terminal.toHtml(
          new GsonBuilder()
              .setPrettyPrinting()
              .disableHtmlEscaping()
              .serializeNulls()
              .create()
              .toJson(data.get("application/json")));
    }
    if (hollow || !data.has("text/plain")) {
      warnings.accept(
          "An output needs a script or a Jupyter extension, so only its text is shown.");
    }
    return Terminal.toHtml(Json.text(data, "text/plain"));
  }

  private static Element figure(String address, JsonObject data, JsonObject metadata) {
    Element figure = new Element("figure");
    Element image =
        figure.appendElement("img").attr("src", address).attr("alt", Json.text(data, "text/plain"));
    String type = address.substring("data:".length(), address.indexOf(';'));
    String width = Json.text(Json.object(metadata, type), "width");
    if (!width.isEmpty()) {
      image.attr("width", width);
    }
    return figure;
  }

  private Element markdown(String source) {
    Element prose = html(Markdown.toHtml(source, warnings)).addClass("prose");
    prose.select("table").wrap("<div class=scroll></div>");
    return prose;
  }

  private Element html(String source) {
    return OfflineHtml.clean(source, images, warnings);
  }
}
