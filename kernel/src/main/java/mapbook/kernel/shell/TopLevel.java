package mapbook.kernel.shell;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mapbook.usercode.source.Masked;

/**
 * The names that code sets outside of any brackets. It is read as text, since it may not compile.
 */
final class TopLevel {
  private static final String NAME = "(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+)";
  private static final String START = "(?<![.\\p{javaJavaIdentifierPart}])";
  private static final Pattern ASSIGNMENT = Pattern.compile(START + NAME + "\\s*+[-+*/]?=(?!=)");
  private static final Pattern TYPE =
      Pattern.compile(START + "(?:class|interface|enum|record)\\s++" + NAME);

  private TopLevel() {}

  static Set<String> assigned(String code) {
    return names(ASSIGNMENT, outside(code));
  }

  /** Also the variables that are set in a block or a loop. */
  static Set<String> assignedAnywhere(String code) {
    return names(ASSIGNMENT, Masked.of(code).bare());
  }

  static Set<String> types(String code) {
    return names(TYPE, outside(code));
  }

  static boolean onlyDeclares(String code) {
    return !types(code).isEmpty()
        && !outside(code).replaceAll("(@|record\\s+)[\\w.]+\\s*\\(", "").matches("(?s).*[(=%].*");
  }

  private static Set<String> names(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(found -> found.group(1)).collect(Collectors.toSet());
  }

  private static String outside(String code) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    for (char c : Masked.of(code).bare().toCharArray()) {
      text.append(depth == 0 ? c : ' ');
      depth = Math.max(0, depth + (c == '{' || c == '(' ? 1 : c == '}' || c == ')' ? -1 : 0));
    }
    return text.toString();
  }
}
