package mapbook.tasks;

import java.util.Random;

/** Text with what trips up readers: every line end, odd spaces, wide characters, long words. */
public final class RandomText {
  private static final String[] BITS = {
    "a",
    "b",
    "ab",
    "the",
    "The",
    "k",
    "K",
    "\u212A",
    "s",
    "\u017F",
    "i",
    "\u0130",
    "\u0131",
    "é",
    "É",
    "e\u0301",
    "词",
    "语言",
    "😀",
    "ΟΔΟΣ",
    "ß",
    "\u1E9E",
    "\uD835\uDFD8",
    "\u3000",
    "1",
    "42",
    "\u0663",
    "_",
    "-",
    ".",
    "\u000B",
    "\u00A0",
    "\u0085",
    "\u2028",
    "\u0001",
    "abcdefg",
    "abcdefgh",
    "whale",
    "a_rather_long_word",
    " ",
    " ",
    " ",
    " ",
    " ",
    " ",
    " ",
    " ",
    "\t",
    "\f",
    "\n",
    "\n",
    "\n",
    "\n",
    "\r\n",
    "\r"
  };

  private RandomText() {}

  public static String of(Random random, int bits) {
    boolean ascii = random.nextInt(3) == 0;
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < bits; i++) {
      String bit = BITS[random.nextInt(BITS.length)];
      if (!ascii || bit.chars().allMatch(c -> c < 0x80 && c != '\r')) {
        text.append(bit);
      }
    }
    return text.toString();
  }
}
