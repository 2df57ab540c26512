package mapbook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import mapbook.usercode.scope.CompilerFlags;
import org.junit.jupiter.api.Test;

class CompilerFlagsTest {
  /** The JVM would say nothing of a loop that has been renamed. */
  @Test
  void eachLoopThatTheyNameExists() throws ClassNotFoundException {
    for (String loop : CompilerFlags.COMPILED_ALONE) {
      String[] parts = loop.split("::", -1);
      assertThat(Class.forName("mapbook.tasks." + parts[0]).getDeclaredMethods())
          .as(loop)
          .extracting(Method::getName)
          .anyMatch(name -> name.matches(parts[1].replace("*", ".*")));
    }
  }
}
