package mapbook.cells.rerun;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mapbook.api.UserError;
import mapbook.cells.magic.Arguments;

/** Decides which of a result's inputs each argument of {@code %rerun} stands in for. */
final class Replacements {
  private final String result;
  private final List<List<String>> inputs;
  private final List<String> names;
  private final Predicate<String> exists;
  private final Map<String, List<String>> others = new LinkedHashMap<>();

  private Replacements(String result, List<List<String>> inputs, Predicate<String> exists) {
    this.result = result;
    this.inputs = inputs;
    this.exists = exists;
    Set<String> seen = new HashSet<>();
    names = inputs.stream().flatMap(List::stream).filter(name -> seen.add(plain(name))).toList();
  }

  /**
   * The paths to read for each name that is replaced; none for one that is left out.
   *
   * @param inputs the result's inputs, with those together that are read as one
   */
  static Map<String, List<String>> of(
      String result, List<List<String>> inputs, List<String> arguments, Predicate<String> exists) {
    Replacements all = new Replacements(result, inputs, exists);
    List<String> paths = new ArrayList<>();
    for (String argument : arguments) {
      int at = argument.indexOf('=');
      // A partition's folder has a name such as year=2025.
      if (at > 0 && !exists.test(argument)) {
        all.add(all.spelled(argument.substring(0, at)), argument.substring(at + 1));
      } else {
        paths.add(argument);
      }
    }
    all.place(paths);
    // Code may spell one input in several ways.
    for (String name : inputs.stream().flatMap(List::stream).toList()) {
      Optional.ofNullable(all.others.get(all.spelled(name)))
          .ifPresent(other -> all.others.put(name, other));
    }
    return all.others;
  }

  private void add(String old, String other) {
    others.computeIfAbsent(old, name -> new ArrayList<>()).add(other);
  }

  private String spelled(String typed) {
    return names.stream()
        .filter(name -> plain(name).equals(plain(typed)))
        .findFirst()
        .orElse(typed);
  }

  private void place(List<String> paths) {
    List<String> open = names.stream().filter(name -> !others.containsKey(name)).toList();
    if (paths.isEmpty()) {
      return;
    }
    if (open.isEmpty()) {
      throw new UserError(
          names.isEmpty()
              ? "The jobs behind %s were given no file that %s could stand in for. If its code opens one itself, name that: %%rerun %1$s OLD=%2$s"
                  .formatted(result, paths.get(0))
              : "No input of %s is left for %s to stand in for.".formatted(result, paths.get(0)));
    }
    boolean asOne = inputs.stream().anyMatch(input -> input.containsAll(open));
    Map<String, String> namesakes = namesakes(open, paths);
    if (open.size() > 1 && (namesakes.size() == open.size() || (!asOne && !namesakes.isEmpty()))) {
      namesakes.forEach(this::add);
    } else if (open.size() == paths.size()) {
      IntStream.range(0, paths.size()).forEach(i -> add(open.get(i), paths.get(i)));
    } else if (asOne) {
      open.forEach(name -> others.put(name, name.equals(open.get(0)) ? paths : List.of()));
    } else {
      throw new UserError(
          "%s comes from %s. Say which to replace, as in: %%rerun %1$s %s"
              .formatted(
                  result,
                  String.join(" and ", open),
                  Arguments.quote(open.get(0) + "=" + paths.get(0))));
    }
  }

  /**
   * The inputs that have the name of a path, or of a file in it; none unless that places every
   * path.
   */
  private Map<String, String> namesakes(List<String> open, List<String> paths) {
    Map<String, String> found = new LinkedHashMap<>();
    for (String path : paths) {
      int before = found.size();
      for (String name : open) {
        String inside = plain(path) + "/" + last(name);
        String namesake =
            last(path).equals(last(name)) ? path : exists.test(inside) ? inside : null;
        if (namesake != null
            && (found.put(name, namesake) != null
                || open.stream().filter(other -> last(other).equals(last(name))).count() > 1)) {
          return Map.of();
        }
      }
      if (found.size() == before) {
        return Map.of();
      }
    }
    return found;
  }

  private static String plain(String path) {
    return path.replaceFirst("^(\\./)+(?=.)", "").replaceFirst("(?<=.)/+$", "");
  }

  private static String last(String path) {
    return plain(path).replaceFirst(".*[/:]", "");
  }
}
