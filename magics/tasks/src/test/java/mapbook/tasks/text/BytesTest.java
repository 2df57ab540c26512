package mapbook.tasks.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
  @Test
  void everyByteOfAKeyDecidesItsHashAndEqualityAndNoOtherDoes() {
    Random random = new Random(1);
    for (int length = 0; length < 70; length++) {
      byte[] alone = new byte[length];
      random.nextBytes(alone);
      byte[] amidOthers = new byte[length + 20];
      random.nextBytes(amidOthers);
      System.arraycopy(alone, 0, amidOthers, 10, length);
      for (int changed = 0; changed < amidOthers.length; changed++) {
        byte[] other = amidOthers.clone();
        other[changed]++;
        boolean outside = changed < 10 || changed >= 10 + length;

        assertThat(Bytes.equal(alone, 0, other, 10, length)).isEqualTo(outside);
        assertThat(Bytes.hash(alone, 0, length) == Bytes.hash(other, 10, length))
            .isEqualTo(outside);
      }
    }
  }

  @Test
  void java8ReadsAndWritesLongsLikeLaterVersions() {
    byte[] later = new byte[12];
    byte[] java8 = new byte[12];

    Bytes.setLong(later, 3, 0x8807060504030201L);
    Bytes.setLongOnJava8(java8, 3, 0x8807060504030201L);

    assertThat(java8).isEqualTo(later).startsWith(0, 0, 0, 1, 2);
    assertThat(Bytes.longAtOnJava8(later, 2)).isEqualTo(Bytes.longAt(later, 2));
  }
}
