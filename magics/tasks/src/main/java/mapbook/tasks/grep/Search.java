package mapbook.tasks.grep;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import mapbook.tasks.text.Settings;
import org.apache.hadoop.conf.Configuration;

/** What a grep job looks for. */
public final class Search {
  /** The options of grep. */
  public enum Flag {
    IGNORE_CASE,
    INVERT,
    FIXED,
    WORD
  }

  private static final String KEY = "mapbook.grep.";

  /** Only LF is special to {@code .} and {@code $}, and no line holds one. */
  static final int REGEX_FLAGS = Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNIX_LINES;

  private final String text;
  private final Set<Flag> flags;
  final Pattern pattern;

  /** Throws {@link java.util.regex.PatternSyntaxException} if the text is no pattern. */
  public Search(String text, Set<Flag> flags) {
    this.text = text;
    this.flags = flags;
    int regexFlags = REGEX_FLAGS | (has(Flag.IGNORE_CASE) ? Pattern.CASE_INSENSITIVE : 0);
    Pattern bare = Pattern.compile(has(Flag.FIXED) ? Pattern.quote(text) : text, regexFlags);
    pattern =
        has(Flag.WORD) ? Pattern.compile("(?<!\\w)(?:" + bare + ")(?!\\w)", regexFlags) : bare;
  }

  static Search of(Configuration conf) {
    Set<Flag> flags = EnumSet.allOf(Flag.class);
    flags.removeIf(flag -> !conf.getBoolean(KEY + flag, false));
    return new Search(Settings.get(conf, KEY + "pattern").get(0), flags);
  }

  void store(Configuration conf) {
    Settings.put(conf, KEY + "pattern", Collections.singleton(text));
    for (Flag flag : Flag.values()) {
      conf.setBoolean(KEY + flag, has(flag));
    }
  }

  boolean has(Flag flag) {
    return flags.contains(flag);
  }

  Shape shape() {
    Shape shape = ShapeParser.parse(text, has(Flag.FIXED), has(Flag.IGNORE_CASE));
    if (!has(Flag.WORD)) {
      return shape;
    }
    Term opening = Term.place((left, right) -> left != Term.Side.WORD);
    Term closing = Term.place((left, right) -> right != Term.Side.WORD);
    return shape.inexact().with(Term.sequence(Arrays.asList(opening, shape.term, closing)));
  }
}
