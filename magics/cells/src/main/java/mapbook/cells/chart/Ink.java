package mapbook.cells.chart;

/**
 * A colour for light pages and its counterpart for dark ones. No one colour is legible on both, so
 * a chart brings its own ground.
 */
record Ink(int light, int dark) {
  static final Ink GROUND = new Ink(0xffffff, 0x111111);
  static final Ink TITLE = new Ink(0x1c2128, 0xe6eaef);
  static final Ink TEXT = new Ink(0x4d5661, 0xb4bdc7);
  static final Ink AXIS = new Ink(0x8c959f, 0x6e7781);
  static final Ink GRID = new Ink(0xe4e7eb, 0x2b2f35);

  /** The luminance at which black and white have the same contrast, of 4.58 to 1. */
  private static final double MIDDLE = 0.179;

  /** This ink with a share of another mixed in. */
  Ink towards(Ink other, double share) {
    return new Ink(mix(light, other.light, share), mix(dark, other.dark, share));
  }

  /** For text on this ink. */
  Ink opposite() {
    return new Ink(
        luminance(light) > MIDDLE ? 0 : 0xffffff, luminance(dark) > MIDDLE ? 0 : 0xffffff);
  }

  private static int mix(int from, int to, double share) {
    int mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      mixed |=
          (int) Math.round((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)
              << shift;
    }
    return mixed;
  }

  /** As the Web Content Accessibility Guidelines define it. */
  static double luminance(int colour) {
    return 0.2126 * linear(colour >> 16) + 0.7152 * linear(colour >> 8) + 0.0722 * linear(colour);
  }

  private static double linear(int channel) {
    double level = (channel & 255) / 255.0;
    return level <= 0.04045 ? level / 12.92 : Math.pow((level + 0.055) / 1.055, 2.4);
  }
}
