package mapbook.kernel.shell;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.jshell.SourceCodeAnalysis.SnippetWrapper;
import mapbook.usercode.bytecode.ClassGraph;
import mapbook.usercode.source.Origin;
import mapbook.usercode.source.Origin.Place;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;

/** Turns the line numbers of the class that JShell wraps around snippets into those of the cell. */
final class CellLines {
  /** A snippet and where it starts. Overloads of a method share one wrapping class. */
  record Wrapped(SnippetWrapper wrapper, Place start) {}

  private final TreeMap<Integer, Integer> cellLines = new TreeMap<>();
  private final Map<Integer, Origin> sources = new HashMap<>();
  private final Place first;

  CellLines(List<Wrapped> snippets) {
    first = snippets.get(snippets.size() - 1).start();
    String text = snippets.get(0).wrapper().wrapped();
    int start = 0;
    int number = 1;
    for (String line : text.split("\n", -1)) {
      if (!line.startsWith("import ")) {
        match(number, text, start, start + line.length(), snippets);
      }
      start += line.length() + 1;
      number++;
    }
  }

  /** For a class that was compiled with its cell's own line numbers. */
  CellLines(Origin source) {
    first = new Place(source, 0);
  }

  /** JShell maps any position to some position, so only agreeing text shows the true one. */
  private void match(int number, String text, int from, int to, List<Wrapped> snippets) {
    int best = 0;
    for (Wrapped snippet : snippets) {
      String source = snippet.wrapper().source();
      for (int at = from; at < to; at++) {
        int position = snippet.wrapper().wrappedToSourcePosition(at);
        int length = 0;
        while (position >= 0
            && at + length < to
            && position + length < source.length()
            && source.charAt(position + length) == text.charAt(at + length)) {
          length++;
        }
        int weight = text.substring(at, at + length).strip().length();
        if (weight > best) {
          best = weight;
          Place place = snippet.start().plus(position);
          cellLines.put(number, place.line());
          sources.put(place.line(), place.source());
        }
        at += Math.max(0, length - 1);
      }
    }
  }

  Origin source() {
    return first.source();
  }

  Origin source(int cellLine) {
    return sources.getOrDefault(cellLine, source());
  }

  ClassNode renumber(ClassNode node) {
    node.sourceFile = source().name();
    for (AbstractInsnNode instruction : ClassGraph.instructions(node).toList()) {
      if (instruction instanceof LineNumberNode number) {
        Map.Entry<Integer, Integer> known = cellLines.floorEntry(number.line);
        number.line = known == null ? first.line() : known.getValue();
      }
    }
    return node;
  }
}
