package mapbook.jobs.rerun;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import mapbook.api.Call;
import mapbook.api.JobOptions;
import org.jspecify.annotations.Nullable;

/**
 * The code behind a result, as it was when it ran, and what it read.
 *
 * @param values the variables that it read, apart from those in {@code earlier}
 * @param earlier the code behind the results that it read, by their variables
 * @param tables the variables whose rows it read, and that no code stands behind
 */
public record Recipe(
    JobOptions options,
    Call call,
    JobOptions.Driver driver,
    Footprint footprint,
    Map<String, @Nullable Object> values,
    Map<String, Recipe> earlier,
    List<String> tables) {

  /**
   * The inputs by name, with those together that are read as one. A result goes by its variable.
   */
  public List<List<String>> inputs() throws IOException {
    List<List<String>> inputs = new ArrayList<>();
    for (List<String> paths : footprint.inputs(call.variables().keySet())) {
      inputs.add(paths.stream().map(this::nameOf).toList());
    }
    Stream.concat(earlier.keySet().stream(), tables.stream())
        .filter(name -> inputs.stream().noneMatch(input -> input.contains(name)))
        .forEach(name -> inputs.add(List.of(name)));
    return inputs;
  }

  private String nameOf(String path) {
    String variable = call.variables().get(path);
    return variable != null && earlier.containsKey(variable) ? variable : path;
  }

  /** The same at the start of a chain of results. */
  public List<List<String>> firstInputs() throws IOException {
    Set<List<String>> first = new LinkedHashSet<>();
    for (List<String> input : inputs()) {
      first.add(input.stream().filter(name -> !earlier.containsKey(name)).toList());
    }
    for (Recipe recipe : earlier.values()) {
      first.addAll(recipe.firstInputs());
    }
    first.remove(List.of());
    return List.copyOf(first);
  }
}
