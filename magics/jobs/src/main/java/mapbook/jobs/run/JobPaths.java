package mapbook.jobs.run;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mapbook.api.RunOptions;
import mapbook.api.UserError;
import mapbook.jobs.engine.Engine;
import mapbook.jobs.files.Input;
import mapbook.jobs.files.Places;
import mapbook.jobs.input.InputPaths;
import mapbook.jobs.input.LeftOut;
import mapbook.jobs.input.OwnOutput;
import mapbook.jobs.model.Notices;
import mapbook.tasks.text.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Finds the inputs and the output that a user has typed. */
public record JobPaths(Engine engine, RunOptions options, Notices notices, Sources sources) {
  private static final String CELL = "this cell";

  /** The folder of {@code --output}, or a temporary one. */
  public Path output(Configuration conf) throws IOException {
    String typed = options.output();
    return typed == null ? engine.temporaryOutput(conf) : Places.parse(typed, conf);
  }

  /** The files and folders that the typed names stand for, where the job's tasks can read them. */
  public List<Input> inputs(List<String> typed, Configuration conf) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (String name : sources.paths(typed)) {
      inputs.addAll(find(name, conf));
    }
    return inputs;
  }

  private List<Input> find(String name, Configuration conf) throws IOException {
    List<Input> found = new ArrayList<>();
    if (!name.isEmpty()) {
      boolean kept = options.output() != null;
      OwnOutput output = new OwnOutput(kept ? Optional.of(output(conf)) : Optional.empty(), conf);
      for (Input match : engine.inputs(name, conf, notices)) {
        // An upload is a copy, which has nothing to do with the cluster's folder of that name.
        if (match.isUpload() || !output.isStrayMatch(Places.parse(name, conf), match.path())) {
          found.add(match);
        }
      }
    }
    if (found.isEmpty()) {
      throw missingInput(name);
    }
    Input first = found.get(0);
    notices.reads(
        new Input(found.size() > 1 ? name : first.label(), first.path(), first.origin())
            .description());
    return found;
  }

  /** Makes the typed names the input paths of a job with one of Hadoop's file input formats. */
  public List<Input> setInputs(List<String> typed, Configuration conf) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (String name : sources.paths(typed)) {
      inputs.addAll(visible(find(name, conf), notices));
    }
    InputPaths.set(conf, inputs.stream().map(Input::path).toList());
    conf.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
    return inputs;
  }

  /** Of what one name has matched, those that Hadoop would read. It fails on a hidden path. */
  public static List<Input> visible(List<Input> matches, Notices notices) {
    List<Input> visible = new ArrayList<>();
    List<String> hidden = new ArrayList<>();
    for (Input match : matches) {
      String name = match.path().getName();
      if (!TextFiles.isHidden(name)) {
        visible.add(match);
      } else if (!TextFiles.isBookkeeping(name)) {
        hidden.add(match.label());
      }
    }
    if (visible.isEmpty()) {
      throw LeftOut.named(matches.get(0).label());
    }
    LeftOut.note(hidden).ifPresent(notices::note);
    return visible;
  }

  /** A cell's own text as an input, by way of a file in this folder. */
  public List<Input> text(String text, java.nio.file.Path folder, Configuration conf)
      throws IOException {
    List<String> other = sources.paths(List.of(CELL));
    if (!other.equals(List.of(CELL))) {
      return inputs(other, conf);
    }
    java.nio.file.Path file = Files.writeString(folder.resolve("cell"), text);
    Input input = new Input(CELL, engine.inputs("file:" + file, conf, notices).get(0).path(), "");
    notices.reads(input.label());
    return List.of(input);
  }

  static UserError missingInput(String name) {
    return new UserError(
        ("There is no input %s. Check its spelling: a relative path starts at the notebook's folder, or where %%cd led,  "
                + "and a name with spaces needs quotes.")
            .formatted(name.isEmpty() ? "\"\"" : name));
  }
}
