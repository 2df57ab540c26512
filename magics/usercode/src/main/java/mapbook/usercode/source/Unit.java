package mapbook.usercode.source;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mapbook.api.UserError;

/**
 * One top-level type with the package line and imports above it. Each is compiled as a file of its
 * own, so a cell may hold many, and a later cell may replace any one of them.
 */
public final class Unit {
  static final String NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";
  static final String DOTTED = NAME + "(?:\\s*+\\.\\s*+" + NAME + ")*+";
  static final Pattern DECLARATION =
      Pattern.compile(
          "(?<![.\\w])(?:class|interface|enum|record(?=\\s++"
              + NAME
              + "\\s*+[(<]))\\s++("
              + NAME
              + ")");

  private static final Pattern REFERENCE = Pattern.compile(DOTTED);
  private static final Pattern MAIN = Pattern.compile("\\bvoid\\s+main\\s*\\(");
  private static final Pattern TOOL = Pattern.compile("\\bimplements\\s[^{]*\\bTool\\b");
  private static final Set<String> SUBMITTERS =
      Set.of("Job", "JobClient", "JobControl", "ToolRunner", "ProgramDriver");

  /** A book prints a nested class without its outer one, but with these modifiers. */
  private static final Pattern MEMBER_MODIFIER =
      Pattern.compile("\\b(?:static|private|protected)\\b");

  record Span(int start, int end) {}

  /**
   * An import statement.
   *
   * @param target what is imported, without white space; ends in {@code .*} if on demand
   */
  record Import(String target, boolean isStatic, Span span) {
    String simpleName() {
      return target.substring(target.lastIndexOf('.') + 1);
    }

    String owner() {
      return target.substring(0, Math.max(0, target.lastIndexOf('.')));
    }

    boolean onDemand() {
      return target.endsWith("*");
    }
  }

  /**
   * What stands above a type.
   *
   * @param earlier the imports of the files further up in the same text
   */
  record Header(String pkg, Span pkgSpan, List<Import> imports, List<Import> earlier) {}

  private final Origin origin;
  private final Masked masked;
  private final Header header;
  private final String name;
  private final Span span;
  private final String bare;
  private final Set<String> names;
  private List<String> implied = List.of();

  Unit(Origin origin, Masked masked, Header header, String name, Span span) {
    this.origin = origin;
    this.masked = masked;
    this.header = header;
    this.name = name;
    this.span = span;
    this.bare = masked.bare().substring(span.start(), span.end());
    this.names =
        REFERENCE
            .matcher(bare)
            .results()
            .map(found -> found.group().split("[\\s.]", 2)[0])
            .collect(Collectors.toCollection(TreeSet::new));
  }

  public Origin origin() {
    return origin;
  }

  public String simpleName() {
    return name;
  }

  public String qualifiedName() {
    return qualify(name);
  }

  boolean hasMain() {
    return MAIN.matcher(bare).find();
  }

  boolean isTool() {
    return TOOL.matcher(bare).find();
  }

  boolean submitsJobs() {
    return names.stream().anyMatch(SUBMITTERS::contains);
  }

  /** Whether the code or its imports have this text in them. */
  public boolean mentions(String text) {
    return bare.contains(text)
        || header.imports().stream().anyMatch(line -> line.target().contains(text));
  }

  Header header() {
    return header;
  }

  Span span() {
    return span;
  }

  /** The name that a type of this unit's package has. */
  String qualify(String simpleName) {
    return header.pkg().isEmpty() ? simpleName : header.pkg() + "." + simpleName;
  }

  Unit extendedTo(int end) {
    return new Unit(origin, masked, header, name, new Span(span.start(), end));
  }

  Unit from(Origin renamed) {
    return new Unit(renamed, masked, header, name, span);
  }

  /**
   * The same with imports that it need not write, each as it would stand between import and the
   * semicolon. Its own imports go first.
   */
  public Unit importing(List<String> targets) {
    Unit copy = from(origin);
    copy.implied =
        targets.stream()
            .filter(
                target ->
                    target.endsWith("*") || !hasOwn(target.substring(target.lastIndexOf('.') + 1)))
            .toList();
    return copy;
  }

  private boolean hasOwn(String simpleName) {
    return declared().contains(simpleName)
        || header.imports().stream().anyMatch(line -> line.simpleName().equals(simpleName));
  }

  List<String> implied() {
    return implied;
  }

  /** Whether it has a main that leads to a job by itself. */
  public boolean isDriver() {
    return hasMain() && submitsJobs();
  }

  /** The first part of every name in the code: all that an import could be needed for. */
  public Set<String> names() {
    return names;
  }

  /** The names with a dot in them, also those in strings, which may be for Class.forName. */
  List<String> dottedNames() {
    return REFERENCE
        .matcher(masked.code().substring(span.start(), span.end()))
        .results()
        .map(MatchResult::group)
        .filter(found -> found.contains("."))
        .toList();
  }

  /** The simple names of this type and those inside it. */
  Set<String> declared() {
    return DECLARATION.matcher(bare).results().map(m -> m.group(1)).collect(Collectors.toSet());
  }

  /** Bytes that did not fit a file's encoding are harmless in comments, but not in literals. */
  void requireDecoded() {
    int at = masked.code().indexOf('\uFFFD', span.start());
    if (at >= 0 && at < span.end()) {
      throw new UserError(
          origin.report(origin.lineAt(at), "a character was saved in another encoding")
              + "\nName the file's encoding before any --, as in --encoding GBK or --encoding windows-1252."
              + " If the replacement character is meant, write it as \\uFFFD.");
    }
  }

  /** The origin's text, blank but for this type, its package line and the given imports. */
  String isolated(Collection<Import> imports) {
    char[] text = masked.code().substring(0, span.end()).toCharArray();
    Masked.blank(text, 0, span.start());
    copy(header.pkgSpan(), text);
    imports.forEach(line -> copy(line.span(), text));
    int keyword = DECLARATION.matcher(bare).results().findFirst().map(m -> m.start()).orElse(0);
    MEMBER_MODIFIER
        .matcher(bare.substring(0, keyword))
        .results()
        .forEach(m -> Masked.blank(text, span.start() + m.start(), span.start() + m.end()));
    return new String(text);
  }

  private void copy(Span part, char[] text) {
    masked.code().getChars(part.start(), part.end(), text, part.start());
  }
}
