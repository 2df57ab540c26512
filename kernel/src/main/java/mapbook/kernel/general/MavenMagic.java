package mapbook.kernel.general;

import java.util.ArrayList;
import java.util.List;
import mapbook.api.Call;
import mapbook.api.Magic;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%maven",
    description =
        "Adds libraries from Maven, with all that they need. Mirrors, proxies and credentials come"
            + " from ~/.m2/settings.xml. A library wins over the kernel's own copy, except for those whose objects the kernel shares, such as Hadoop and Tablesaw.",
    footer = "%maven org.apache.commons:commons-text:1.12.0")
final class MavenMagic implements Magic {
  private final Repositories repositories;

  @Parameters(
      arity = "1..*",
      paramLabel = "LIBRARY",
      description = "GROUP:ARTIFACT:VERSION, or GROUP:ARTIFACT:TYPE:CLASSIFIER:VERSION.")
  private List<String> libraries = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "GROUP:ARTIFACT",
      description = "Leaves this dependency out.")
  private List<String> exclusions = new ArrayList<>();

  /** Notebooks for IJava name a repository here; every known one is searched anyway. */
  @Option(names = "--from", hidden = true)
  List<String> from = new ArrayList<>();

  MavenMagic(Repositories repositories) {
    this.repositories = repositories;
  }

  @Override
  public void run(Call call) {
    repositories.fetch(call.notebook(), maven -> maven.resolve(libraries, exclusions));
  }
}
