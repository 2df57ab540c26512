package mapbook.tasks.wordcount;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import mapbook.tasks.text.Settings;
import org.apache.hadoop.conf.Configuration;

/** What counts as a word. */
public final class WordRules {
  private static final String IGNORE_CASE = "mapbook.wordcount.ignorecase";
  private static final String LETTERS = "mapbook.wordcount.letters";
  private static final String STOPWORDS = "mapbook.wordcount.stopwords";

  private static final String NGRAMS = "mapbook.wordcount.ngrams";

  final int ngrams;
  private final boolean ignoreCase;
  private final boolean letters;
  private final Set<String> stopwords = new HashSet<>();

  /**
   * @param letters whether words are runs of letters and digits, or all between white space
   * @param stopLines text whose words, by these same rules, are dropped
   * @param ngrams how many words in a row are counted as one
   */
  public WordRules(boolean ignoreCase, boolean letters, Collection<String> stopLines, int ngrams) {
    this.ngrams = ngrams;
    this.ignoreCase = ignoreCase;
    this.letters = letters;
    for (String line : stopLines) {
      stopwords.addAll(words(line));
    }
  }

  static WordRules of(Configuration conf) {
    WordRules rules =
        new WordRules(
            conf.getBoolean(IGNORE_CASE, false),
            conf.getBoolean(LETTERS, false),
            new ArrayList<>(),
            conf.getInt(NGRAMS, 1));
    rules.stopwords.addAll(Settings.get(conf, STOPWORDS));
    return rules;
  }

  void store(Configuration conf) {
    conf.setBoolean(IGNORE_CASE, ignoreCase);
    conf.setBoolean(LETTERS, letters);
    conf.setInt(NGRAMS, ngrams);
    Settings.put(conf, STOPWORDS, stopwords);
  }

  /** Whether the words are just what lies between white space. */
  boolean arePlain() {
    return !ignoreCase && !letters && stopwords.isEmpty();
  }

  /**
   * What is counted in a line. An n-gram never leaps over a stop word, as the text has no such
   * phrase.
   */
  List<String> terms(String line) {
    List<String> words = words(line);
    List<String> terms = new ArrayList<>(words.size());
    for (int last = 0, run = 0; last < words.size(); last++) {
      run = !stopwords.isEmpty() && stopwords.contains(words.get(last)) ? 0 : run + 1;
      if (run >= ngrams) {
        terms.add(
            ngrams == 1
                ? words.get(last)
                : String.join(" ", words.subList(last + 1 - ngrams, last + 1)));
      }
    }
    return terms;
  }

  private List<String> words(String text) {
    List<String> words = new ArrayList<>(2);
    if (letters) {
      // macOS and PDF readers often save an accent apart from its letter.
      addRunsOfLetters(Normalizer.normalize(text, Normalizer.Form.NFC), words);
    } else {
      for (StringTokenizer tokens = new StringTokenizer(text); tokens.hasMoreTokens(); ) {
        add(tokens.nextToken(), words);
      }
    }
    return words;
  }

  private void addRunsOfLetters(String text, List<String> words) {
    int start = 0;
    for (int at = 0; at <= text.length(); ) {
      int c = at < text.length() ? text.codePointAt(at) : ' ';
      int next = at + Character.charCount(c);
      if (!Character.isLetterOrDigit(c) && !(at > start && isMark(c))) {
        if (at > start) {
          add(text.substring(start, at), words);
        }
        start = next;
      }
      at = next;
    }
  }

  /** Accents and the vowel signs of Indic scripts belong to the letter before them. */
  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  private void add(String word, List<String> words) {
    words.add(ignoreCase ? word.toLowerCase(Locale.ROOT) : word);
  }
}
