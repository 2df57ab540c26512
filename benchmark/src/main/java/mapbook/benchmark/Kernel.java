package mapbook.benchmark;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mapbook.kernel.client.KernelClient;
import mapbook.kernel.client.Outcome;

/** A Jupyter kernel, started as its {@code kernel.json} says. */
record Kernel(String name, List<String> command, Map<String, String> env) {
  static Kernel read(Path json) throws IOException {
    JsonObject spec = JsonParser.parseString(Files.readString(json)).getAsJsonObject();
    String folder = String.valueOf(json.toAbsolutePath().getParent());
    List<String> command = new ArrayList<>();
    for (JsonElement word : spec.getAsJsonArray("argv")) {
      command.add(word.getAsString().replace("{resource_dir}", folder));
    }
    command.remove("{connection_file}");
    Map<String, String> env = new HashMap<>();
    if (spec.has("env")) {
      spec.getAsJsonObject("env")
          .asMap()
          .forEach((key, value) -> env.put(key, value.getAsString()));
    }
    return new Kernel(spec.get("display_name").getAsString(), command, env);
  }

  KernelClient launch(Path folder) throws IOException {
    return KernelClient.launch(command, folder, env);
  }

  /** The output folder of the result {@code r}. */
  static Path result(KernelClient client) throws IOException {
    return Path.of(run(client, "System.out.print(r.output());").printed());
  }

  /** Runs a cell that must succeed. */
  static Outcome run(KernelClient client, String cell) throws IOException {
    Outcome outcome = client.run(cell);
    if (!outcome.ok()) {
      throw new IllegalStateException(cell + " failed: " + outcome.text());
    }
    return outcome;
  }
}
