package mapbook.cells.markdown;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Markdown with fields in braces. Whatever a field's value holds, it stays text. */
public final class Template {
  private static final String NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*";

  /** A dollar in front is money, which must not open a formula. */
  private static final Pattern FIELD =
      Pattern.compile(
          "(?<money>\\$?)\\{(?<name>"
              + NAME
              + ")(?:\\.(?<column>[^{}:\\n]+))?(?::(?<format>[^{}\\s]+))?}");

  /** Braces mean something else in a block of code, after a backslash, and in a formula. */
  private static final Pattern PART =
      Pattern.compile(
          String.join(
              "|",
              "^[ \\t]*(?<fence>```+|~~~+)[^`\\n]*\\n.*?(?:^[ \\t]*\\k<fence>|\\z)",
              "\\\\.",
              "(?<ticks>`++)(?<code>[^\\n]+?)\\k<ticks>",
              "\\$\\$(?!\\{).+?\\$\\$",
              "\\$(?![\\s{])[^$\\n]*[^\\s$]\\$(?![\\d{])",
              FIELD.pattern()),
          Pattern.MULTILINE | Pattern.DOTALL);

  /** What opens a formula or makes a link even when it is an entity, unless a tag sets it apart. */
  private static final Pattern LOUD = Pattern.compile("[$\\\\@]|:(?=//)|(?<=(?i:www))\\.");

  private static final Pattern SPECIAL = Pattern.compile(LOUD + "|[`*_{}\\[\\]<>&|~#!\"']");

  private static final Pattern LONG_WORD = Pattern.compile("\\S{36}");

  public record Field(
      String typed, String name, @Nullable String column, @Nullable String format) {}

  private final Function<Field, String> values;
  private final StringBuilder markdown = new StringBuilder();
  private final StringBuilder plain = new StringBuilder();

  public Template(String source, Function<Field, String> values) {
    this.values = values;
    Matcher part = PART.matcher(source);
    int end = 0;
    for (; part.find(); end = part.end()) {
      keep(source.substring(end, part.start()));
      if (part.group("name") != null) {
        insert(value(part));
      } else if (part.group("code") != null && FIELD.matcher(part.group("code")).find()) {
        code(part.group("code"));
      } else {
        keep(part.group());
      }
    }
    keep(source.substring(end));
  }

  public String markdown() {
    return markdown.toString();
  }

  String plain() {
    return plain.toString();
  }

  private void keep(String source) {
    markdown.append(source);
    plain.append(source);
  }

  private String value(Matcher field) {
    String money = field.group("money");
    String typed = field.group().substring(money.length());
    return money
        + values.apply(
            new Field(typed, field.group("name"), field.group("column"), field.group("format")));
  }

  /** Entities mean nothing between backticks, so these give way to a tag. */
  private void code(String source) {
    Matcher field = FIELD.matcher(source);
    String text =
        field
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        source.startsWith("\\", found.start() - 1)
                            ? "\0" + found.group()
                            : value(field)))
            .replace("\\\0", "");
    markdown.append("<code>").append(escape(text)).append("</code>");
    plain.append('`').append(text).append('`');
  }

  private void insert(String text) {
    plain.append(text);
    String line = markdown.substring(markdown.lastIndexOf("\n") + 1);
    if (line.matches(".*(]\\(|<\\w[^<>]*=\")[^\\s()\"]*")) {
      markdown.append(address(text));
      return;
    }
    String escaped = escape(text);
    // Where a block could start, "- a" and "1. a" would start a list.
    boolean opens =
        line.matches("[\\s>*+\\-\\d.)]*")
            && !line.endsWith("*")
            && escaped.matches("([-+=]|\\d+([.)](?!\\d)|$)).*");
    String shown = opens ? entity(escaped) + escaped.substring(1) : escaped;
    markdown.append(
        LONG_WORD.matcher(text).find()
            ? "<span style=\"overflow-wrap:break-word\">" + shown + "</span>"
            : shown);
  }

  /** For a link's target, where what would end it is percent-encoded. */
  private static String address(String text) {
    return Pattern.compile("[\\s()<>\"'`\\\\$|]")
        .matcher(text)
        .replaceAll(c -> "%%%02X".formatted((int) c.group().charAt(0)));
  }

  private static String escape(String text) {
    String line = text.replaceAll("\\s*\\R\\s*", " ").strip();
    Matcher loud = LOUD.matcher(line).useTransparentBounds(true);
    return SPECIAL
        .matcher(line)
        .replaceAll(
            c ->
                loud.region(c.start(), c.end()).matches()
                    ? "<span>" + entity(c.group()) + "</span>"
                    : entity(c.group()));
  }

  private static String entity(String text) {
    return "&#" + (int) text.charAt(0) + ";";
  }
}
