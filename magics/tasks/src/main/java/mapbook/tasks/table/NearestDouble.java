package mapbook.tasks.table;

import java.math.BigInteger;

/** Rounds decimal digits to a double as {@link Double#parseDouble} does, but far quicker. */
final class NearestDouble {
  /** Within this scale, the digits of any long make a normal double. */
  static final int LARGEST_SCALE = 280;

  /** For each scale, the first 64 bits of its power of ten, and the power of two that they lack. */
  private static final long[] FACTORS = new long[2 * LARGEST_SCALE + 1];

  private static final int[] EXPONENTS = new int[FACTORS.length];

  static {
    int spareBits = 4 * LARGEST_SCALE + Long.SIZE;
    BigInteger power = BigInteger.TEN.pow(LARGEST_SCALE).shiftLeft(spareBits);
    for (int i = 0; i < FACTORS.length; i++) {
      int dropped = power.bitLength() - Long.SIZE;
      FACTORS[i] = power.shiftRight(dropped).longValue();
      EXPONENTS[i] = dropped - spareBits;
      power = power.divide(BigInteger.TEN);
    }
  }

  private NearestDouble() {}

  /** The digits, which are not negative, divided by ten to the power of the scale. */
  static double of(long digits, int scale) {
    int zeros = Long.numberOfLeadingZeros(digits);
    long a = digits << zeros;
    long b = FACTORS[scale + LARGEST_SCALE];
    // The product's first 63 bits, cut off. The true value is less than 3 above them.
    long product =
        ((a >>> 32) * (b >>> 32)
                + (((a >>> 32) * (b & 0xffffffffL)) >>> 32)
                + (((a & 0xffffffffL) * (b >>> 32)) >>> 32))
            >>> 1;
    double rounded = (double) product;
    if (rounded != (double) (product + 3)) {
      return Double.parseDouble(digits + "e" + -scale);
    }
    long exponent = EXPONENTS[scale + LARGEST_SCALE] + Long.SIZE + 1L - zeros;
    return Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) + (exponent << 52));
  }
}
