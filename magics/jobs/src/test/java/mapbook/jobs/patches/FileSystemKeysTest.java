package mapbook.jobs.patches;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class FileSystemKeysTest {
  private final UserGroupInformation guest = UserGroupInformation.createRemoteUser("guest");

  @Test
  void onlyLocalFilesAreSharedBetweenUsers() throws Exception {
    assertThat(keptFor("hdfs://localhost")).isEqualTo(guest);
    assertThat(keptFor("file:///")).isEqualTo(UserGroupInformation.getLoginUser());
  }

  private UserGroupInformation keptFor(String files) throws Exception {
    PrivilegedExceptionAction<UserGroupInformation> key =
        () -> FileSystemKeys.getCurrentUser(URI.create(files));
    return guest.doAs(key);
  }
}
